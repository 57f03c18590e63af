// A failed new ends such a program, which is giving up; a nothrow one is its own.
// RUN: for level in -O0 -O2; do \
// RUN:   %cxx $level -fno-exceptions -fno-rtti %s -o %t && \
// RUN:   %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done
// CHECK: crash: null pointer dereference
// CHECK: 2 gave up, 1 faulty. 1 finding.

#include <new>
#include <string>
#include <vector>

int main() {
  std::vector<std::string> Words{1};
  Words[0].assign(100, 'x');
  volatile char *Unchecked = new (std::nothrow) char[4];
  *Unchecked = 0;
  delete[] Unchecked;
}
