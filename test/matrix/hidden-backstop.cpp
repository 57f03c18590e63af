// Where a version script hides the backstop, a program that allocates only inside
// the C++ library has no points. The refusal says why.
// RUN: %cxx -std=c++17 -O1 -Wl,--version-script=%S/Inputs/local.map %s -o %t
// RUN: %exits 2 %overthrow sweep -- %t < /dev/null 2>&1 | FileCheck %s
// CHECK: reached no allocation
// CHECK: note: the backstop is inactive

#include <stdexcept>

int main() { return !*std::runtime_error("kept on the heap").what(); }
