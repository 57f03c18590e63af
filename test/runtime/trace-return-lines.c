// A return has the line of its statement, even where other passes add locals.
// RUN: for level in -O0 -O2; do \
// RUN:   %cc $level --ot-trace --ot-autofree %s -o %t && %t 2>&1 | FileCheck %s || exit; \
// RUN: done

#include <stdio.h>
#include <stdlib.h>

static int prints(int Count) {
  if (puts("") < 0)
    return -1;
  // CHECK: <- prints returns 1 {{.*}}.c:[[#@LINE+1]]{{$}}
  return Count;
}

static int mayExit(int Count) {
  char *Lost = malloc(1);
  if (!Lost)
    exit(1);
  if (Count > 1)
    return -1;
  // CHECK: <- mayExit returns 1 {{.*}}.c:[[#@LINE+1]]{{$}}
  return Count;
}

int main(int Count, char **Arguments) { return mayExit(prints(Count)) - 1; }
