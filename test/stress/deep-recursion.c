// Two functions call each other 100,000 deep, and allocate on the way.
// RUN: %every-way %t %cc %s

#include "Inputs/stress.h"

static volatile int Returns;

static void descend(int Left);

__attribute__((noinline)) static void passOn(int Left) {
  descend(Left - 1);
  ++Returns;
}

__attribute__((noinline)) static void descend(int Left) {
  void *volatile Block = Left % 1000 ? NULL : malloc(8);
  if (Left)
    passOn(Left - 1);
  else
    allocateTwice();
  free(Block);
}

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  descend(100000);
  end();
}
