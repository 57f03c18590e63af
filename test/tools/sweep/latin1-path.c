// The source is found though its path is not UTF-8.
// RUN: rm -rf %t && mkdir -p %t && cd %t && name=$(printf 'caf\351.c')
// RUN: cp %s "$name" && %cc -g "$name" -o program
// RUN: %exits 1 %overthrow sweep -- ./program < /dev/null | FileCheck %s
// CHECK: it crashes in main
// CHECK-NEXT: *Block = 1;

#include <stdlib.h>

int main(void) {
  char *volatile Block = malloc(1);
  *Block = 1;
  free(Block);
}
