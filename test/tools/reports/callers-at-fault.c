// The map marks the caller that mishandles a wrapper's result, not the wrapper.
// RUN: %cc -O0 %s -o %t && %exits 1 %overthrow sweep --failures once --json %t.json -- %t < /dev/null
// RUN: %python -c 'import json, sys; [print(s["frame"]["function"], s["state"]) for s in json.load(sys.stdin)["reached"]]' < %t.json > %t.sites
// RUN: FileCheck %s --match-full-lines < %t.sites
// RUN: grep -c faulty %t.sites | grep -x 2
// CHECK: makeName handled
// CHECK: makeCleared faulty
// CHECK: careless faulty

#include <stdlib.h>

static char *makeName(void) { return malloc(8); }

static char *makeCleared(void) {
  char *Name = malloc(8);
  *Name = 0;
  return Name;
}

static void careless(void) {
  char *Name = makeName();
  *Name = 0;
  free(Name);
}

int main(void) {
  careless();
  free(makeName());
  free(makeCleared());
}
