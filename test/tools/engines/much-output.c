// A copy's output is kept in the channel. One that writes more than fits there
// is tried again in a fresh process.
// RUN: %cc -O0 %s -o %t
// RUN: %python %S/Inputs/agree.py -- %t < /dev/null | FileCheck %s
// CHECK: fork=0 rerun=1 reasons=[the copy had too much output] findings=[]

#include <stdlib.h>
#include <unistd.h>

int main(void) {
  static char Text[4096];
  void *Block = malloc(8);
  for (int I = 0; !Block && I < 33 * 256; ++I)
    write(STDERR_FILENO, Text, sizeof Text);
  free(Block);
  return !Block;
}
