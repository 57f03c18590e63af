// The error path removes a scratch file that the normal path still needs.
// RUN: %cc -O2 %s -o %t
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: %overthrow sweep -j 3 -- %t < /dev/null | FileCheck %s

// CHECK: 3 points tried: 3 handled. No findings.

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
  char name[] = "scratch-XXXXXX";
  int fd = mkstemp(name), failed = 0;
  if (fd < 0)
    return 1;
  for (int i = 0; i < 3 && !failed; i++) {
    char *block = calloc(1, 10);
    failed = !block || write(fd, block, 10) != 10;
    free(block);
  }
  struct stat info;
  if (!failed && (stat(name, &info) || info.st_size != 30))
    *(volatile int *)0 = 0;
  close(fd);
  unlink(name);
  if (!failed)
    puts("ok");
  return failed;
}

// EXPECT: clean
