// Calls through wrappers and pointers are allocation sites too.
// RUN: %cc -O1 %s -o %t && %overthrow sweep -- %t < /dev/null | FileCheck %s
// CHECK: No run reached 3 of 7 instrumented sites:
// CHECK-COUNT-3: unused

#include <stdlib.h>

void *(*allocate)(size_t) = malloc;
struct Hooks {
  void *(*get)(size_t);
} hooks = {malloc};
void *(*lookUp)(size_t);

static void *wrapper(size_t size) { return malloc(size + 1); }

void unused(void) {
  free(allocate(1));
  free(hooks.get(2));
  free(wrapper(3));
  free(lookUp(4));
}

int main(void) {
  free(allocate(1));
  free(hooks.get(2));
  free(wrapper(3));
}
