// A static program has whole stacks, and links without a warning.
// RUN: %cxx -O2 -static -Wl,--fatal-warnings %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

#include <string>

int main() try {
  std::string Text;
  int *Scratch = new int;
  // CHECK: when operator new(501) fails in main {{.*}}static.cpp:[[@LINE+1]]
  Text.reserve(500);
  delete Scratch;
} catch (const std::bad_alloc &) {
  return 1;
}
// CHECK: 1 finding.
