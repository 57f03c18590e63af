// The C library keeps blocks of its own, and frees or grows blocks that this
// file allocated.
// RUN: %cc -O2 %s -o %t
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d && echo a line of more than four bytes > input.txt
// RUN: %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: points tried: {{.*}} No findings.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  time_t epoch = 0;
  setlocale(LC_ALL, "C.UTF-8");
  localtime(&epoch);
  if (!dlopen("libno-such-library.so", RTLD_NOW))
    dlerror();
  FILE *file = fopen("input.txt", "r");
  if (!file)
    return 1;
  size_t room = 4;
  char *line = malloc(room);
  ssize_t length = line ? getline(&line, &room, file) : -1;
  free(line);
  fclose(file);
  void *block = malloc(8);
  if (length < 0 || !block) {
    free(block);
    return 1;
  }
  free(realloc(block, 0));
  printf("%zd\n", length);
  return 0;
}

// EXPECT: clean
// FILE: input.txt a line that is much longer than the room first set aside
