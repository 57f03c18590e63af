// The program outlives the double free, and its later returns are left out.
// RUN: %cxx -O2 --ot-trace %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s
// CHECK: double-free:
// CHECK: the error's path:
// CHECK-NEXT: grow {{.*}} is left by an exception
// CHECK-NEXT: tryToGrow {{.*}} returns false{{$}}
// CHECK-NEXT: replay:

#include <new>

static char *Buffer;

static void grow() {
  delete[] Buffer;
  Buffer = new char[64];
}

static bool tryToGrow() {
  try {
    grow();
    return true;
  } catch (const std::bad_alloc &) {
    return false;
  }
}

int main() {
  Buffer = new (std::nothrow) char[8];
  tryToGrow();
  delete[] Buffer;
}
