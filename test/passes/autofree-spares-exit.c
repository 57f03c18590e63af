// A block that is held when the program exits is no leak.
// RUN: %emit-ir -fplugin=%plugin -mllvm -ot-autofree %s 2>&1 | FileCheck %s
// CHECK-NOT: leak in exits
// CHECK: leak in returns

#include <stdlib.h>

void exits(void) {
  char *Held = malloc(1);
  Held[0] = 1;
  exit(0);
}

void returns(void) {
  char *Lost = malloc(1);
  Lost[0] = 1;
}
