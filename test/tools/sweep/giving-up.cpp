// RUN: %cxx -O2 %s -o %t && %overthrow sweep -- %t < /dev/null | FileCheck %s
// CHECK: 4 points tried: 4 gave up. No findings.

#include <cstdlib>
#include <err.h>
#include <string>

static std::string Early(100, 'x');

static void *orExit(void *Block) {
  if (!Block)
    std::exit(2);
  return Block;
}

int main() {
  void *A = orExit(std::malloc(1));
  void *B = std::malloc(2);
  if (!B)
    std::abort();
  void *C = std::malloc(3);
  if (!C)
    errx(1, "out of memory");
  for (void *Each : {A, B, C})
    std::free(Each);
}
