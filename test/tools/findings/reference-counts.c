// RUN: exec < /dev/null
// RUN: for flags in -O0 -O2 '-O1 -fsanitize=address'; do %cc $flags %s -o %t && %exits 1 %overthrow sweep -- %t | FileCheck %s || exit 1; done
// CHECK-DAG: a reference that is never released is taken in keeps
// CHECK-DAG: a reference that is never released is taken in keepsInLoop
// CHECK-DAG: a reference too many is released in drops
// CHECK: . 3 findings.

#include <stdlib.h>

struct Shared {
  _Atomic int Count;
};

static struct Shared *Holders[8];
static int Held;

static void retain(struct Shared *Object) { ++Object->Count; }

static void release(struct Shared *Object) {
  if (--Object->Count == 0)
    free(Object);
}

static int fails(void) {
  void *Block = malloc(1);
  free(Block);
  return !Block;
}

static int keeps(struct Shared *Object) {
  retain(Object);
  if (fails())
    return 1;
  Holders[Held++] = Object;
  return 0;
}

static int keepsInLoop(struct Shared *Object) {
  for (int Turn = 0; Turn < 2; ++Turn) {
    Object->Count++;
    if (fails())
      return 1;
    Holders[Held++] = Object;
  }
  return 0;
}

static int isRight(struct Shared *Object) {
  retain(Object);
  if (fails()) {
    release(Object);
    return 1;
  }
  Holders[Held++] = Object;
  return 0;
}

static int drops(struct Shared *Object) {
  if (fails()) {
    release(Object);
    return 1;
  }
  return 0;
}

int main(void) {
  struct Shared *Object = malloc(sizeof *Object);
  if (!Object)
    return 1;
  Object->Count = 1;
  int Failed = keeps(Object) || keepsInLoop(Object);
  for (int Turn = 0; Turn < 2; ++Turn)
    Failed = Failed || isRight(Object);
  Failed = Failed || drops(Object);
  while (Held) {
    release(Holders[--Held]);
    Holders[Held] = NULL;
  }
  release(Object);
  return Failed;
}
