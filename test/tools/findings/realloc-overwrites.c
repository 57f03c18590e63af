// A failed realloc overwrites the only pointer to the old block.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: leak: 8 bytes in 1 block ({{.*}}; 4 trials)
// CHECK: the block allocated in push
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>

struct stack {
  int *items;
  size_t used, room;
};

static int push(struct stack *s, int value) {
  if (s->used == s->room) {
    s->room = s->room ? 2 * s->room : 2;
    s->items = realloc(s->items, s->room * sizeof *s->items);
    if (!s->items)
      return -1;
  }
  s->items[s->used++] = value;
  return 0;
}

int main(void) {
  struct stack s = {0};
  int failed = 0;
  for (int i = 0; i < 20 && !failed; i++)
    failed = push(&s, i);
  if (!failed)
    printf("%zu\n", s.used);
  free(s.items);
  return failed ? 1 : 0;
}

// EXPECT: leak push
