// Giving up and keeping reachable blocks are shown only on request.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: %overthrow sweep -- %t | FileCheck %s --implicit-check-not=reachable
// CHECK: 2 gave up. No findings.

// RUN: %exits 1 %overthrow sweep --strict -- %t | FileCheck %s --check-prefix=STRICT
// STRICT-DAG: when malloc(1) fails in main
// STRICT-DAG: when malloc(2) fails in main
// STRICT-DAG: the program calls abort
// STRICT: 2 faulty. 2 findings.

// RUN: %overthrow sweep --show-reachable --only function:cache -- %t | FileCheck %s --check-prefix=KEPT
// KEPT: still reachable: 30 bytes in 1 block, where the clean run keeps 0
// KEPT: what was allocated in cache
// KEPT-NOT: still reachable
// KEPT: No findings.

#include <stdlib.h>

void *Cache, *Always;

static void cache(void) {
  Always = malloc(20);
  Cache = malloc(30);
  void *Block = malloc(4);
  if (!Block)
    return;
  free(Block);
  free(Cache);
}

static void orExit(void *Block) {
  if (!Block)
    exit(2);
  free(Block);
}

int main(void) {
  orExit(malloc(1));
  void *Block = malloc(2);
  if (!Block)
    abort();
  free(Block);
  cache();
}
