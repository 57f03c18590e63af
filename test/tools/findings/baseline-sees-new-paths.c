// A new error path that loses an already known block is a new bug.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep --json %t.json -- %t
// RUN: %overthrow sweep --baseline %t.json -- %t
// RUN: %cc -O1 -DNEW %s -o %t
// RUN: %exits 1 %overthrow sweep --baseline %t.json -- %t | FileCheck %s

// A failure that is reported with the clean run's own status is no wrong output.
// RUN: %overthrow sweep --only function:complain -- %t fail

#include <stdio.h>
#include <stdlib.h>

static int complain(void) {
  void *Block = malloc(1);
  if (Block)
    puts("no match");
  free(Block);
  return 1;
}

int main(int Count, char **Arguments) {
  if (Count > 1 && *Arguments[1])
    return complain();
  void *First = malloc(1), *Other;
  if (!First || !(Other = malloc(2)))
    return 1;
  free(Other);
#ifdef NEW
  // CHECK: likewise after a failure in main {{.*}}.c:[[@LINE+1]]
  if (!(Other = malloc(3)))
    return 1;
  free(Other);
#endif
  free(First);
}
