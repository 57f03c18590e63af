// The allocation that fails is made inside the C++ library's own compiled code.
// RUN: %cxx -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: leak: 32 bytes in 1 block
// CHECK-NEXT: when operator new(501) fails in describe {{.*}} (inside {{.*}}reserve)
// CHECK: . 1 finding.

#include <cstdio>
#include <new>
#include <string>

static std::size_t describe(std::string &out) {
  int *scratch = new int[8]();
  out.reserve(500);
  std::size_t size = out.size() + scratch[0];
  delete[] scratch;
  return size;
}

int main() try {
  std::string out;
  std::printf("%zu\n", describe(out));
} catch (const std::bad_alloc &) {
  return 1;
}

// EXPECT: leak describe
