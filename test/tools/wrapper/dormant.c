// With each linker, a program has only the features that it was built with.
// RUN: for linker in bfd gold lld; do \
// RUN:   %cc -fuse-ld=$linker %s -o %t && %t > %t.out 2>&1 && test ! -s %t.out || exit 1; \
// RUN: done
#include <stdlib.h>

int main(void) {
  void *volatile Block = malloc(1);
  free(Block);
}
