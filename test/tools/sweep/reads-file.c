// Recovers from a failure and goes on reading: a trial must not move another
// trial's file offset.
// RUN: %cc -O2 %s -o %t
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d && echo abcdefghijklmnopqrstuvwxyz > input.txt
// RUN: %overthrow sweep -j 4 --points all -- %t < /dev/null | FileCheck %s

// CHECK: 28 points tried: 28 recovered. No findings.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  int fd = open("input.txt", O_RDONLY);
  if (fd < 0)
    return 1;
  unsigned sum = 0, count = 0;
  for (;;) {
    char spare, *heap = malloc(1), *byte = heap ? heap : &spare;
    ssize_t got = read(fd, byte, 1);
    if (got == 1)
      sum = sum * 31 + (unsigned)*byte, count++;
    free(heap);
    if (got != 1)
      break;
  }
  close(fd);
  if (count != 27)
    *(volatile int *)0 = 0;
  printf("%u\n", sum);
  return 0;
}

// EXPECT: clean
// FILE: input.txt abcdefghijklmnopqrstuvwxyz
