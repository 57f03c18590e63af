// The callee cleans up on failure, and so does the caller.
// RUN: %cc -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: double-free: free of a block of 6 bytes that is already freed
// CHECK-NEXT: when strdup(13) fails in user_init
// CHECK-NEXT: | if (!(u->home = strdup(
// CHECK-NEXT: called from main
// CHECK-NEXT: the block is freed again in main
// CHECK-NEXT: | free(u.name);
// CHECK-NEXT: the block was freed in user_init
// CHECK-NEXT: | free(u->name);
// CHECK-NEXT: the block was allocated in user_init
// CHECK-NOT: flaky
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct user {
  char *name, *home;
};

static int user_init(struct user *u) {
  if (!(u->name = strdup("guest")))
    return -1;
  if (!(u->home = strdup("/nonexistent"))) {
    free(u->name);
    return -1;
  }
  return 0;
}

int main(void) {
  struct user u = {0};
  int failed = user_init(&u);
  if (!failed)
    puts(u.name);
  free(u.name);
  free(u.home);
  return failed ? 1 : 0;
}

// EXPECT: double-free user_init
