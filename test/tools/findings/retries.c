// A loop that retries two calls is one finding, whichever was the last to fail.
// RUN: %cc -O0 %s -o %t && for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --failures persistent --timeout 0.2 --engine $engine -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done
// CHECK: hang: the program tries again for ever while memory is short ({{.*}}; 6 trials)
// CHECK: a thread is stuck in main
// CHECK: 6 faulty. 1 finding.

#include <stdlib.h>

int main(void) {
  for (int Done = 0; Done < 3;) {
    char *First = malloc(1);
    char *Second = malloc(2);
    if (First && Second)
      ++Done;
    free(First), free(Second);
  }
}
