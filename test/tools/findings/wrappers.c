// Wrappers neither merge different bugs nor split one.
// RUN: exec < /dev/null
// RUN: %cc -O0 %s -o %t0 && %exits 1 %overthrow sweep -- %t0 | FileCheck %s
// RUN: %cc -O2 %s -o %t2 && %exits 1 %overthrow sweep -- %t2 | FileCheck %s

#include <stdlib.h>

static void *xmalloc(size_t Size) { return malloc(Size); }
static void xfree(void *Block) { free(Block); }
static void touch(volatile char *Block) { *Block = 1; }

static void unchecked(void) {
  // CHECK-DAG: the unchecked call is in unchecked {{.*}}wrappers.c:[[@LINE+1]]
  char *First = xmalloc(1);
  *(volatile char *)First = 1;
  xfree(First);
  // CHECK-DAG: the unchecked call is in unchecked {{.*}}wrappers.c:[[@LINE+1]]
  char *Second = xmalloc(2);
  touch(Second);
  xfree(Second);
}

// Two callers and two failing calls show this one leak.
static void leaks(void) {
  // CHECK-DAG: the block allocated in leaks {{.*}}wrappers.c:[[@LINE+1]]
  void *Kept = xmalloc(3), *Other;
  if (!Kept || !(Other = xmalloc(4)))
    return;
  xfree(Other);
  if (!(Other = xmalloc(5)))
    return;
  xfree(Other);
  xfree(Kept);
}

static void leaksToo(void) {
  // CHECK-DAG: the block allocated in leaksToo {{.*}}wrappers.c:[[@LINE+1]]
  void *Kept = xmalloc(6), *Other;
  if (!Kept || !(Other = xmalloc(7)))
    return;
  xfree(Other);
  xfree(Kept);
}

// CHECK-DAG: the block is freed again in freesTwice {{.*}}wrappers.c
static void freesTwice(void) {
  void *Block = xmalloc(8), *Other = xmalloc(9);
  if (!Other)
    xfree(Block);
  xfree(Other);
  xfree(Block);
}

// CHECK-DAG: the block is freed again in freesTwiceToo {{.*}}wrappers.c
static void freesTwiceToo(void) {
  void *Block = xmalloc(10), *Other = xmalloc(11);
  if (!Other)
    xfree(Block);
  xfree(Other);
  xfree(Block);
}

int main(void) {
  unchecked();
  leaks();
  leaks();
  leaksToo();
  freesTwice();
  freesTwiceToo();
}
// CHECK: . 6 findings.
