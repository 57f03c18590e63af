// RUN: %cc -c %s -o %t.o
// RUN: %cc %t.o -o %t
// RUN: env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=2 %exits 3 %t 2>&1 | FileCheck %s
// RUN: %cc -static %t.o -o %t
// RUN: env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=2 %exits 3 %t 2>&1 | FileCheck %s

// CHECK: active, strategy step
// CHECK-NEXT: exit handler
// CHECK-NEXT: destructor
// CHECK-NEXT: warning: the program exits while active
// CHECK-NEXT: 1 block was not freed:
// CHECK-NEXT: 22 bytes from allocation 2: malloc in early

#include "Inputs/expect.h"

static void *Earliest, *Block;

// Runs before the runtime's own initializer.
static void earliest(void) { EXPECT(Earliest = malloc(1)); }
__attribute__((section(".preinit_array"),
               used)) static void (*Preinit)(void) = earliest;

__attribute__((constructor)) static void early(void) {
  activateOverthrower();
  EXPECT((Block = malloc(11)) && malloc(22) && mallocFails());
}

static void handler(void) {
  EXPECT(mallocFails());
  fputs("exit handler\n", stderr);
}

__attribute__((destructor)) static void late(void) {
  EXPECT(mallocFails());
  free(Block);
  free(Earliest);
  fputs("destructor\n", stderr);
}

int main(void) {
  atexit(handler);
  exit(3);
}
