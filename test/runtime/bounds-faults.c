// RUN: for flags in -O0 -O2 '-O2 --ot-shadow' '-O0 --ot-shadow-aggressive' '-O2 -flto -fuse-ld=lld' '-O2 -static'; do \
// RUN:   %cc -g -w --ot-bounds $flags %s -o %t || exit 1; \
// RUN:   for fault in past before atomic copy fill freed beyond moved stack callee unrolled vla deep twice; do \
// RUN:     %exits 134 %t $fault 2>&1 | FileCheck %s --check-prefix=$fault || { echo "$flags $fault"; exit 1; }; \
// RUN:   done; \
// RUN: done

// A base inside an object counts only on request.
// RUN: for flags in --ot-bounds --ot-shadow; do %cc -w -O2 $flags %s -o %t && %t inner && %t far-inner || exit 1; done
// RUN: %cc -w -O2 --ot-shadow-aggressive %s -o %t
// RUN: %exits 134 %t inner 2>&1 | FileCheck %s --check-prefix=inner
// RUN: %exits 134 %t far-inner 2>&1 | FileCheck %s --check-prefix=far-inner
// RUN: env OT_OPTIONS=shadow_aggressive=0 %t inner

// RUN: env OT_OPTIONS=bounds=0 %t past 2>&1 | count 0
// RUN: env OT_OPTIONS=bounds_abort=0 %t again 2>&1 | grep -c ^overthrow: | grep -x 1
// RUN: %cc -w -O2 --ot-bounds-no-abort %s -o %t
// RUN: %t again 2>&1 | grep -c ^overthrow: | grep -x 1

// RUN: %cc -Wno-everything -Wbackend-plugin -Werror --ot-modules=bounds -g %s -o %t 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: %t past
// RUN: %exits 134 %t stack 2>&1 | FileCheck %s --check-prefix=stack
// ALONE: warning: overthrow: bounds without alloc: heap blocks go unchecked

#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))
static volatile int Six = 6, Sink;

OPAQUE void poke(int *Numbers, int Index) { Numbers[Index] = 1; }
OPAQUE int peek(int *Numbers, int Index) { return Numbers[Index]; }

OPAQUE int descend(int Depth) {
  int Mine[2] = {Depth, Depth};
  return peek(Mine, 1) + (Depth ? descend(Depth - 1) : 0) + peek(Mine, 0);
}

int main(int Count, char **Words) {
#define IS(Name) (strcmp(Words[1], Name) == 0)
  int *Block = malloc(24);
  // past: overthrow: heap-buffer-overflow: write of 4 bytes at offset 24 of a block of 24 bytes
  // past-NEXT: in poke {{.*}}bounds-faults.c:
  // past: the block was allocated by malloc in main {{.*}}bounds-faults.c:[[@LINE-3]]:16
  if (IS("past"))
    poke(Block, Six);
  for (int I = 0; IS("again") && I < 3; ++I)
    Sink = peek(Block, Six);
  // before: heap-buffer-overflow: read of 4 bytes at offset -4 of a block of 24 bytes
  if (IS("before"))
    Sink = peek(Block, 5 - Six);
  // atomic: heap-buffer-overflow: write of 4 bytes at offset 24
  if (IS("atomic"))
    __atomic_fetch_add(&Block[Six], 1, __ATOMIC_SEQ_CST);
  // copy: heap-buffer-overflow: read of 30 bytes at offset 0 of a block of 24 bytes
  static char Room[64];
  if (IS("copy"))
    Sink = *(volatile char *)memcpy(Room, Block, 5 * Six);
  // fill: heap-buffer-overflow: write of 18446744073709551615 bytes at offset 0
  if (IS("fill"))
    memset(Block, 0, 5 - Six);
  // freed: use-after-free: read of 4 bytes at offset 8 of a freed block of 24 bytes
  // freed: the block was freed by free in main {{.*}}bounds-faults.c:[[@LINE+3]]
  // freed: the block was allocated by malloc
  if (IS("freed")) {
    free(Block);
    return Block[2];
  }
  // beyond: use-after-free: write of 4 bytes at offset 24 of a freed block
  if (IS("beyond")) {
    free(Block);
    poke(Block, Six);
  }
  // moved: use-after-free: write of 4 bytes
  // moved: the block was freed by realloc
  if (IS("moved") && realloc(Block, 25))
    poke(Block, 0);
  // twice: overthrow: double-free
  if (IS("twice"))
    free(Block);

  int Numbers[6] = {};
  // stack: stack-buffer-overflow: write of 4 bytes at offset 24 of 'Numbers', a local object of 24 bytes
  // stack: it is declared in main {{.*}}bounds-faults.c:[[@LINE-2]]
  if (IS("stack"))
    Numbers[Six] = 1;
  // callee: stack-buffer-overflow: read of 4 bytes at offset -4 of 'Numbers'
  if (IS("callee"))
    Sink = peek(Numbers, 5 - Six);
  // unrolled: stack-buffer-overflow: write of {{.*}} of 'Letters', a local object of 4 bytes
  if (IS("unrolled")) {
    char Letters[4];
    for (int I = 0; I <= 4; ++I)
      Letters[I] = 'a';
    return Letters[0] != 'a';
  }
  // vla: stack-buffer-overflow: write of 4 bytes at offset 20 of 'Varying', a local object of 20 bytes
  for (int Length = Six + 2; IS("vla") && Length > 4; --Length) {
    int Varying[Length];
    poke(Varying, Six - 1);
  }
  // deep: stack-buffer-overflow: write of 4 bytes at offset 24 of 'Numbers'
  if (IS("deep") && descend(5000))
    poke(Numbers, Six);

  // inner: heap-buffer-overflow: read of 4 bytes at offset 24 of a block of 24 bytes
  if (IS("inner"))
    Sink = peek(Block + 5, Six - 5);
  // far-inner: read of 4 bytes at offset 4000000 of a block of 4000000 bytes
  if (IS("far-inner"))
    Sink = peek((int *)malloc(4000000) + 999994, Six);
  free(Block);
  return 0;
}
