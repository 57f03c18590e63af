// The caller has a handler, but bad_alloc cannot leave the destructor.
// RUN: %cxx -O2 %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: terminate: an exception meets noexcept
// CHECK-NEXT: when operator new(8) fails in ~Tree {{.*}} (inside push_back)
// CHECK: it cannot leave ~Tree
// CHECK: . 1 finding.

#include <cstdio>
#include <new>
#include <vector>

struct Tree {
  ~Tree() {
    std::vector<Tree *> pending;
    pending.push_back(this);
  }
};

int main() try {
  {
    Tree tree;
  }
  std::puts("ok");
} catch (const std::bad_alloc &) {
  return 1;
}

// EXPECT: terminate ~Tree
