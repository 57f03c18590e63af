// All runs draw the same bytes, but this one draws more after a failure. That
// makes no wrong output, in the sweep or in a replay.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t > %t.out && grep '\. 1 finding\.' %t.out && grep '^leak' %t.out
// RUN: sed -n 's/^ *replay: //p' %t.out > %t.sh && PATH=%{build}/bin:$PATH not sh %t.sh 2>&1 | FileCheck %s --implicit-check-not=wrong-output
// CHECK: leak: 1 byte

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

int main(void) {
  unsigned long Name;
  void *volatile First = malloc(1);
  if (!First)
    return 1;
  void *Second = malloc(2);
  if (Second)
    free(First);
  else
    getrandom(&Name, sizeof Name, 0);
  free(Second);
  getrandom(&Name, sizeof Name, 0);
  printf("%lx\n", Name);
}
