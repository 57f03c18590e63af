// Two callers of a deep recursion are two contexts, and reports show them.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: for depth in 300 20000; do %exits 1 %overthrow sweep -- %t $depth | FileCheck %s || exit 1; done
// CHECK: the block allocated in careless
// CHECK: 4 points tried: {{.*}}. 1 finding.

#include <stdlib.h>

static int Depth;

static int descend(int Left) {
  if (Left)
    return descend(Left - 1);
  void *Block = malloc(1);
  free(Block);
  return !Block;
}

static int careful(void) {
  void *Own = malloc(2);
  int Failed = !Own || descend(Depth);
  free(Own);
  return Failed;
}

static int careless(void) {
  void *Own = malloc(3);
  if (!Own || descend(Depth))
    return 1;
  free(Own);
  return 0;
}

int main(int Count, char **Words) {
  Depth = atoi(Words[1]);
  return careful() || careless();
}
