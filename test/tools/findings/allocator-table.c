// Allocators are reached only through pointers, and the program compares one
// with malloc.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: leak: 8 bytes in 1 block
// CHECK-NEXT: when malloc(32) fails in make_node
// CHECK: the block allocated in make_node
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>

struct allocator {
  void *(*get)(size_t);
  void (*put)(void *);
};
struct allocator heap = {malloc, free};
struct node {
  char *label;
};

static struct node *make_node(const struct allocator *a) {
  struct node *n = a->get(sizeof *n);
  if (!n)
    return NULL;
  if (!(n->label = a->get(32)))
    return NULL;
  return n;
}

int main(void) {
  if (heap.get != malloc || heap.put != free)
    return 42;
  struct node *n = make_node(&heap);
  if (!n)
    return 1;
  heap.put(n->label);
  free(n);
  puts("ok");
  return 0;
}

// EXPECT: leak make_node
