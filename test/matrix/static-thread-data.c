// glibc keeps the text of an unknown error at the far end of its thread record,
// whose size a static program cannot look up.
// RUN: for linker in bfd gold lld; do \
// RUN:   %cc -static -fuse-ld=$linker %s -o %t && \
// RUN:   %overthrow sweep -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done
// CHECK: 1 point tried: 1 handled. No findings.

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  void *Block = malloc(8);
  if (!Block) {
    fprintf(stderr, "%s\n", strerror(-ENOMEM));
    return 1;
  }
  free(Block);
}
