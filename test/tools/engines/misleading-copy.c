// This program crashes only in a copy of itself. The fresh process that should
// confirm the crash does not, so that point is tried again without forking.
// RUN: %cc -O0 %s -o %t
// RUN: %overthrow sweep --engine fork -- %t < /dev/null | FileCheck %s
// CHECK: fork engine ran 1 trial, and the rerun engine 1, as a fresh process did not confirm what a copy showed.
// CHECK: 2 points tried: 1 recovered, 1 handled. No findings.

#include <stdlib.h>
#include <sys/resource.h>

/// A process that was forked starts counting from zero.
static long pageFaults(void) {
  struct rusage Usage;
  getrusage(RUSAGE_SELF, &Usage);
  return Usage.ru_minflt;
}

int main(void) {
  static volatile char Pages[1024][4096];
  for (int I = 0; I < 1024; ++I)
    Pages[I][0] = 1;
  long Before = pageFaults();
  char *Block = malloc(8);
  if (!Block && pageFaults() >= Before)
    return 1;
  *(volatile char *)Block = 0;
  free(Block);
  free(malloc(16));
}
