// RUN: %cc --ot-trace %s -o %t
// RUN: %exits 1 %overthrow sweep --engine fork --json %t.fork -- %t < /dev/null 2>&1 | FileCheck %s --implicit-check-not='-> '
// RUN: %exits 1 %overthrow sweep --engine rerun --json %t.rerun -- %t < /dev/null | FileCheck %s
// RUN: %python -c 'import json, sys; \
// RUN:   a, b = (json.load(open(p))["findings"][0]["error_path"] for p in sys.argv[1:]); \
// RUN:   assert a == b and [s["drops_error"] for s in a] == [False, False, False, True]' %t.fork %t.rerun

// A replay shows the log, which is no part of the output that is judged.
// RUN: %python -c 'import json, sys; print(json.load(sys.stdin)["findings"][0]["replay"])' < %t.fork > %t.sh
// RUN: %exits 1 sh %t.sh < /dev/null 2>&1 | FileCheck %s --check-prefixes=LOG,CHECK
// LOG: -> main
// LOG: <- load returns 0

// RUN: env OT_OPTIONS=trace=0 %exits 1 %overthrow sweep --json %t.off -- %t < /dev/null
// RUN: not grep error_path %t.off

#include <stdlib.h>

static char *Name;

static int noise(void) { return -7; }

// CHECK: crash:
// CHECK: the error's path:
static char *make(void) {
  char *Block = malloc(8);
  if (!Block) {
    noise();
    // CHECK-NEXT: make {{.*}}error-path.c:[[#@LINE+1]] returns null
    return NULL;
  }
  return Block;
}

static int parse(int Depth) {
  // CHECK-NEXT: parse {{.*}}:[[#@LINE+4]] returns -1{{$}}
  // CHECK-NEXT: parse {{.*}}:[[#@LINE+2]] returns -1 (3 times)
  if (Depth)
    return parse(Depth - 1);
  return (Name = make()) ? 0 : -1;
}

static int load(void) {
  parse(3);
  // CHECK-NEXT: load {{.*}}:[[#@LINE+2]] returns 0 <- the error turns into success here
  // CHECK-NOT: returns
  return 0;
}

int main(void) {
  if (load() < 0)
    return 1;
  Name[0] = 0;
  free(Name);
}
