// The debugger stops at the occurrence that fails, in the user's frame.
// REQUIRES: gdb
// RUN: %cc -g -O0 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep --points all -- %t | grep -o -e '--point [^ ]*' > %t.point
// RUN: %overthrow replay $(cat %t.point) --debugger 'gdb -nx -batch -ex frame -ex output(Round+100) -ex continue' -- %t 2>&1 | FileCheck %s

#include <stdlib.h>

int main(void) {
  for (int Round = 0; Round < 5; ++Round) {
    // CHECK: Breakpoint 1{{.*}}__ot_failing_call
    // CHECK: main () at {{.*}}debugger.c:[[@LINE+1]]
    char *Block = malloc(8);
    // CHECK: {{^}}103
    // CHECK: SIGSEGV
    if (Round == 3)
      *Block = 1;
    free(Block);
  }
}
