// The engines agree under AddressSanitizer, and copies still take trials.
// RUN: %cc -O0 -fsanitize=address %s -o %t
// RUN: %python %S/Inputs/agree.py --failures once -- %t | FileCheck %s
// CHECK: fork={{[1-9]}} {{.*}} findings=[double-free leak]

#include <stdlib.h>

static int work(void) {
  void *first = malloc(8);
  if (!first)
    return 1;
  void *second = malloc(16);
  if (!second)
    return 1;
  void *third = malloc(32);
  if (!third)
    free(second);
  free(third);
  free(second);
  free(first);
  return 0;
}

int main(void) { return work(); }
