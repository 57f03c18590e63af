// A failure that comes after a fault is not blamed for it.
// RUN: %cc %s -o %t && %exits 1 %overthrow sweep -- %t > %t.out
// RUN: FileCheck %s --implicit-check-not=unrelated < %t.out
// CHECK: double-free: free of a block
// CHECK: 1 finding
#include <stdlib.h>

static void twice(void) {
  void *Block = malloc(16), *First = malloc(3);
  if (!First)
    free(Block);
  void *Second = malloc(4);
  free(First);
  if (First || !Second)
    free(Block);
  free(Second);
}

static void unrelated(void) { free(malloc(5)); }

int main(void) {
  twice();
  unrelated();
}
