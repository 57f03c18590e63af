// Standard input is a pipe: every trial must see all of it.
// RUN: %cc -O2 %s -o %t
// RUN: %overthrow sweep -j 4 --points all -- %t < <(echo 0123456789) | FileCheck %s

// CHECK: 12 points tried: 12 recovered. No findings.

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  int count = 0;
  for (;;) {
    char spare, *heap = malloc(1);
    ssize_t got = read(0, heap ? heap : &spare, 1);
    free(heap);
    if (got != 1)
      break;
    count++;
  }
  if (count != 11)
    *(volatile int *)0 = 0;
  puts("ok");
  return 0;
}

// EXPECT: clean
// STDIN: 0123456789
