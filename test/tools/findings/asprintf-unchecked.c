// The allocation happens inside the C library.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: crash: null pointer dereference
// CHECK-NEXT: when asprintf fails in label_length
// CHECK: it crashes in label_length
// CHECK: the unchecked call is in label_length
// CHECK: . 1 finding.

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t label_length(int n) {
  char *label = NULL;
  int ignored = asprintf(&label, "item-%d", n);
  (void)ignored;
  size_t length = strlen(label);
  free(label);
  return length;
}

int main(int argc, char **argv) {
  (void)argv;
  printf("%zu\n", label_length(argc));
  return 0;
}

// EXPECT: crash label_length
