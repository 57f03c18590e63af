// RUN: %cc -O2 -I%{source}/include %s -o %t && %t | FileCheck %s
// RUN: %cc -O1 -fsanitize=address -I%{source}/include %s -o %t && %t | FileCheck %s

// RUN: %clang -c -I%{source}/include %s -o %t.o && %cc %t.o -o %t && %exits 1 %t | grep '^0 0 The check is incomplete, as only code that is not instrumented'

#include <overthrow/guarantee.h>
#include <overthrower.h>
#include <stdio.h>
#include <stdlib.h>

struct List {
  int *Items;
  int Count;
};

static void *make(void *Data) { return calloc(1, sizeof(struct List)); }

static int push(void *Object, void *CountsFirst) {
  struct List *List = Object;
  int Count = List->Count + 1;
  if (CountsFirst)
    List->Count = Count;
  int *Larger = realloc(List->Items, Count * sizeof *Larger);
  if (!Larger)
    return -1;
  *List = (struct List){Larger, Count};
  return 0;
}

static char Arena[4096];
static size_t Used;

__attribute__((malloc)) void *take(size_t Size) {
  return Size > sizeof Arena - Used ? NULL : Arena + (Used += Size) - Size;
}

static int fromPool(void *Object, void *Data) {
  ++((struct List *)Object)->Count;
  return !take(1);
}

static void destroy(void *Object, void *Data) {
  free(((struct List *)Object)->Items);
  free(Object);
}

static int equals(void *First, void *Second, void *Data) {
  return ((struct List *)First)->Count == ((struct List *)Second)->Count;
}

static void describe(void *Object, char *Text, size_t Room, void *Data) {
  snprintf(Text, Room, "%d items", ((struct List *)Object)->Count);
}

static void show(ot_guarantee Subject) {
  ot_guarantee_result Result = ot_check_guarantee(&Subject);
  printf("%d %u %s\n", Result.passed, Result.failures, Result.text);
}

int main(void) {
  // CHECK: 1 1 The strong guarantee holds
  show((ot_guarantee){make, push, destroy, NULL, equals, describe, NULL});
  // CHECK-NEXT: 0 1 The failed operation has changed the object.
  // CHECK-NEXT: expected: 0 items
  // CHECK-NEXT: found: 1 items
  // CHECK-NEXT: when allocation 1 of 1 fails: realloc(4) at {{.*}}guarantees.c:
  // CHECK-NEXT: #0 push
  show((ot_guarantee){make, push, destroy, NULL, equals, describe, Arena});
  // CHECK-NEXT: 0 1 The failed operation has changed the object.
  // CHECK-NEXT: when allocation 1 of 1 fails: take at
  show((ot_guarantee){make, fromPool, destroy, NULL, equals});
  // CHECK: 0 0 A guarantee needs make, operate and destroy.
  show((ot_guarantee){make});

  // An activation neither fails a check's allocations nor is ended by it.
  // CHECK-NEXT: 1 1 The basic guarantee holds
  // CHECK-NEXT: failed 1
  setenv("OVERTHROWER_STRATEGY", "step", 1);
  setenv("OVERTHROWER_DELAY", "0", 1);
  activateOverthrower();
  show((ot_guarantee){make, push, destroy});
  void *volatile Block = malloc(1);
  unsigned Unfreed = deactivateOverthrower();
  printf("failed %d\n", !Block);
  return Unfreed;
}
