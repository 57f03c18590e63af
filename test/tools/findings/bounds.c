// RUN: for flags in -O0 -O2 '-O2 --ot-shadow-aggressive' '-O2 --ot-bounds-no-abort'; do for engine in fork rerun; do \
// RUN:   %cc -g --ot-bounds $flags %s -o %t && \
// RUN:   %exits 1 %overthrow sweep --failures once --engine $engine -- %t 2>&1 | FileCheck %s || exit 1; \
// RUN: done; done

#include <stdlib.h>

static volatile int Sink, Eight = 8;

// CHECK: heap-buffer-overflow: write of {{[0-9]+}} byte{{s?}} at offset {{[04]}} of a block of 4 bytes
// CHECK-NEXT: when realloc(8) fails in grow
// CHECK: it happens in grow {{.*}}bounds.c:[[@LINE+8]]
// CHECK: the block was allocated in grow
static void grow(void) {
  char *Text = malloc(4), *Larger;
  if (!Text)
    return;
  if ((Larger = realloc(Text, 8)))
    Text = Larger;
  ((volatile char *)Text)[Eight - 4] = 0;
  free(Text);
}

// CHECK: use-after-free: read of 4 bytes at offset 0 of a freed block of 4 bytes
// CHECK: the block was freed in pair {{.*}}bounds.c:[[@LINE+7]]
static void pair(void) {
  int *First = calloc(1, 4);
  if (!First)
    return;
  int *Second = calloc(1, 4);
  if (!Second)
    free(First);
  Sink = *First;
  if (Second)
    free(First);
  free(Second);
}

// CHECK: stack-buffer-overflow: write of 1 byte at offset 7 of 'Spare', a local object of 4 bytes
// CHECK: it is declared in fallBack {{.*}}bounds.c:[[@LINE+2]]
static void fallBack(void) {
  char Spare[4], *Block = malloc(8);
  volatile char *Text = Block ? Block : Spare;
  Text[Eight - 1] = 0;
  free(Block);
}

// CHECK: 3 findings.
int main(void) {
  grow();
  pair();
  fallBack();
  return 0;
}
