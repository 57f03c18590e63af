// Blocks pass both ways between this file and the C++ library's compiled code.
// RUN: %cxx -O2 %s -o %t
// RUN: %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: points skipped, as repeats of their contexts.
// CHECK-NEXT: points tried: {{[0-9]+}} handled. No findings.

#include <cstdio>
#include <map>
#include <new>
#include <stdexcept>
#include <string>

int main() try {
  std::map<int, std::string> lines;
  for (int i = 0; i < 6; i++) {
    std::string line(20 + i, 'x');
    line.append(100, 'y').insert(3, line).replace(0, 2, 300, 'z');
    line.shrink_to_fit();
    lines[i] = line;
  }
  try {
    throw std::runtime_error(lines[2]);
  } catch (const std::runtime_error &error) {
    std::printf("%zu\n", std::string(error.what()).size());
  }
} catch (const std::bad_alloc &) {
  return 1;
}

// EXPECT: clean
