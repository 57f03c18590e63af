// When the second new throws, the destructor never runs.
// RUN: %cxx -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: leak: 128 bytes in 1 block
// CHECK-NEXT: when operator new[](16) fails in Matrix
// CHECK: . 1 finding.

#include <cstdio>
#include <new>

struct Matrix {
  Matrix() : values(new double[16]), index(new int[4]) {}
  ~Matrix() {
    delete[] values;
    delete[] index;
  }
  double *values;
  int *index;
};

int main() try {
  Matrix m;
  std::puts("ok");
} catch (const std::bad_alloc &) {
  return 1;
}

// EXPECT: leak Matrix
