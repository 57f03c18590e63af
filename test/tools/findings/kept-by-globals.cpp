// A block that a global points to is no leak, whatever the optimizer would
// have made of the global.
// RUN: for flags in -O1 -O2 '-O2 -flto -fuse-ld=lld' '-O2 -flto=thin -fuse-ld=lld'; do \
// RUN:   %cxx $flags %s -o %t && %overthrow sweep -- %t < /dev/null | FileCheck %s || exit; \
// RUN: done
// CHECK: No findings.
// EXPECT: clean

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

struct Logger {
  Logger() { std::puts("up"); }
  int Lines = 0;
};

static Logger &logger() {
  static Logger *Only = new Logger;
  return *Only;
}

static std::vector<int> *OnlyInMain;
static std::uintptr_t AsNumber;
static thread_local int *OfThread;
int *External;
alignas(std::vector<int>) static char NeverDestroyed[sizeof(std::vector<int>)];

int main() try {
  logger();
  OnlyInMain = new std::vector<int>(3);
  AsNumber = reinterpret_cast<std::uintptr_t>(std::malloc(8));
  OfThread = new int;
  External = new int;
  new (NeverDestroyed) std::vector<int>(5);
} catch (const std::bad_alloc &) {
  return 1;
}
