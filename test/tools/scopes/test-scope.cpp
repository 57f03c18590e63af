// A TestScope is failed by fail() or by an exception that leaves it.
// RUN: %cxx -O0 %s -o %t
// RUN: %exits 1 %overthrow sweep --json %t.json -- %t < /dev/null
// RUN: %python %S/Inputs/summary.py %t.json | FileCheck %s --match-full-lines
// CHECK: seen=4 faulty=1 handled=3
// CHECK-NEXT: leak: leaks
// CHECK-NEXT: end

#include <new>
#include <overthrow/scope.h>

static void throws() {
  overthrow::TestScope scope("throws");
  delete new int;
}

static void fails() {
  overthrow::TestScope scope("fails");
  int *number = new (std::nothrow) int;
  if (!number)
    scope.fail();
  delete number;
}

// Its dead pointer is still in the frame when the scope ends.
static void leaks() {
  overthrow::TestScope scope("leaks");
  int *first = new int;
  delete new long;
  delete first;
}

int main() {
  try {
    throws();
    fails();
    leaks();
  } catch (const std::bad_alloc &) {
    return 1;
  }
}
