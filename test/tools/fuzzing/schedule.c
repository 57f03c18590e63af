// Which calls fail follows from the input alone.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc --ot-fuzz -pthread %s %S/Inputs/driver.c -o harness
// RUN: ./harness ab | FileCheck %s --match-full-lines
// CHECK:      ab:
// CHECK-NEXT: ab:
// CHECK-DAG:  ab: 0
// CHECK-DAG:  ab: 1
// CHECK-DAG:  ab: last
// CHECK:      result -1
// RUN: ./harness ab | count 6
// RUN: OT_OPTIONS=fuzz=0 ./harness ab | count 2
// RUN: OT_OPTIONS='fuzz_skip=other, finish' ./harness ab | count 5
// RUN: OT_OPTIONS=fuzz_verbose=1 ./harness ab 2>&1 | grep 'failing allocation 3 of this input: malloc(2) in finish'

// Beyond the budget, earlier inputs change nothing, a rare context still has
// its turn, and the choice varies with the input.
// RUN: export OT_OPTIONS=fuzz_trials=4
// RUN: ./harness 0123456789abcdef > fresh && count 7 < fresh && grep last fresh
// RUN: ./harness xy z 0123456789abcdef | tail -n 7 | diff - fresh
// RUN: for Each in {a..z} {A..Z}; do ./harness 0123456$Each; done | grep -o ': [0-7]$' | sort -u | count 8

// The harness may lie in a shared library.
// RUN: %cc --ot-fuzz -pthread -shared -fPIC %s -o libharness.so
// RUN: %cc %S/Inputs/driver.c ./libharness.so -o shared
// RUN: ./shared ab | FileCheck %s --match-full-lines

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void *mustAllocate(void *Unused) {
  void *Block = malloc(1);
  if (!Block)
    abort();
  return Block;
}

static void finish(void) {
  void *Block = malloc(2);
  if (!Block)
    printf(" last");
  free(Block);
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static void *Lazy;
  if (!Lazy)
    Lazy = mustAllocate(NULL);
  pthread_t Other;
  void *Block;
  pthread_create(&Other, NULL, mustAllocate, NULL);
  pthread_join(Other, &Block);
  free(Block);

  int Result = -1;
  printf("%.*s:", (int)Size, Data);
  for (size_t I = 0; I < Size; ++I) {
    if (!(Block = malloc(1)))
      Result = printf(" %zu", I);
    free(Block);
  }
  finish();
  puts("");
  return Result;
}
