// Ending through a helper hides no leak, and makes none of main's locals.
// RUN: %cc -O2 %s -o %t && %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s
// RUN: %cc -fsanitize=undefined %s -o %t && %t

#include <stdlib.h>

__attribute__((noinline, noreturn)) static void finish(void) { exit(0); }

__attribute__((noinline)) static void work(void) {
  // CHECK: leak: 2 bytes in 1 block
  char *First = malloc(2), *Second = malloc(3);
  if (Second)
    free(First);
  free(Second);
}

int main(void) {
  if (!malloc(1))
    return 1;
  work();
  finish();
}
// CHECK: 1 finding.
