// Three failures lead into one loop, which spends most of its time in a callee.
// A fourth leads into another.
// RUN: for level in 0 2; do %cc -O$level %s -o %t && for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --failures once --timeout 0.2 --engine $engine -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done; done
// CHECK: hang: the program runs on for ever ({{.*}}; 3 trials)
// CHECK: a thread is stuck in parse
// CHECK: hang: the program runs on for ever ({{.*}}; 1 trial)
// CHECK: a thread is stuck in finish
// CHECK: . 2 findings.

#include <stdlib.h>

static volatile int IsStopped, Place, Work;

static void check(void *Block) {
  IsStopped |= !Block;
  free(Block);
}

__attribute__((noinline)) static void skip(int Count) {
  for (int I = 0; I != Count; ++I)
    Work = I;
}

__attribute__((noinline)) static void advance(void) {
  skip(100);
  Place += !IsStopped;
}

static void parse(void) {
  while (Place < 3) {
    skip(20);
    advance();
  }
}

static void finish(void) {
  while (IsStopped) {
  }
}

int main(void) {
  check(malloc(1));
  check(malloc(2));
  check(malloc(3));
  parse();
  check(malloc(4));
  finish();
}
