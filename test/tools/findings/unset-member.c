// Shared cleanup frees a member that was never set. Fresh memory that happens
// to be zero hides it.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: invalid-free: free of a pointer that was never set
// CHECK: it is released in channel_close
// CHECK: called from channel_open
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>

struct channel {
  long id[4];
  char *in, *out;
};

static void channel_close(struct channel *c) {
  free(c->in);
  free(c->out);
  free(c);
}

static struct channel *channel_open(void) {
  struct channel *c = malloc(sizeof *c);
  if (!c)
    return NULL;
  if (!(c->in = malloc(64)))
    goto fail;
  if (!(c->out = malloc(64)))
    goto fail;
  return c;
fail:
  channel_close(c);
  return NULL;
}

int main(void) {
  struct channel *c = channel_open();
  if (!c)
    return 1;
  channel_close(c);
  puts("ok");
  return 0;
}

// EXPECT: invalid-free|crash channel_open
