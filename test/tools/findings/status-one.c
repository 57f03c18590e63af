// Like diff, this program exits 1 when all is well. A line that it drops is
// wrong output, and output that stops at the failure is a report of it.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t | FileCheck %s
// CHECK: wrong-output: the usual exit status, with different output
// CHECK: 1 finding.
// RUN: %overthrow sweep -- %t stops | grep '3 handled. No findings'

#include <stdio.h>
#include <stdlib.h>

int main(int Count, char **Words) {
  int Shown = 0;
  for (int Line = 0; Line < 3; ++Line) {
    void *volatile Block = malloc(8);
    if (!Block && Count > 1)
      return puts("out of memory"), 1;
    if (Block)
      Shown += printf("line %d differs\n", Line) > 0;
    free(Block);
  }
  printf("%d lines\n", Shown);
  return 1;
}
