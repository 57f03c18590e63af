// Only the two clean runs, which each get a byte from the pipe, allocate at the
// second site.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 %s -o once && mkfifo tokens && exec 5<> tokens && printf ab >&5
// RUN: %exits 3 %overthrow sweep -- ./once < /dev/null | FileCheck %s
// CHECK: incomplete: 1 point not judged: the trial did not reach its point again
// CHECK: No findings, but the sweep is incomplete.

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  char Token;
  free(malloc(1));
  if (read(open("tokens", O_RDONLY | O_NONBLOCK), &Token, 1) == 1)
    free(malloc(2));
}
