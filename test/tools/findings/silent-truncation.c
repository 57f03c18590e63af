// A failed append is ignored: the program reports success with part of its
// answer missing.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: wrong-output: the usual exit status, with different output
// CHECK: the failure goes no further than main
// CHECK-NEXT: | append(&text, " 1");
// CHECK: > line 1 should be: total: 1000
// CHECK-NEXT: > line 1 is: total:000
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int append(char **text, const char *word) {
  size_t old = *text ? strlen(*text) : 0;
  char *grown = realloc(*text, old + strlen(word) + 1);
  if (!grown)
    return -1;
  strcpy(grown + old, word);
  *text = grown;
  return 0;
}

int main(void) {
  char *text = NULL;
  if (append(&text, "total:"))
    return 1;
  append(&text, " 1");
  append(&text, "000");
  puts(text);
  free(text);
  return 0;
}

// EXPECT: wrong-output append
