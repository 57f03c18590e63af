// RUN: %cxx -c %s -o %t.o
// RUN: %cxx %t.o -o %t
// RUN: env OVERTHROWER_STRATEGY=pulse OVERTHROWER_DELAY=2 OVERTHROWER_DURATION=1 %t
// RUN: %cxx -static-libstdc++ %t.o -o %t
// RUN: env OVERTHROWER_STRATEGY=pulse OVERTHROWER_DELAY=2 OVERTHROWER_DURATION=1 %t

#include "Inputs/expect.h"
#include <new>

static int News, Deletes;

void *operator new(size_t Size) {
  ++News;
  if (void *Block = malloc(Size))
    return Block;
  throw std::bad_alloc();
}

void operator delete(void *Block) noexcept {
  ++Deletes;
  free(Block);
}

int main() {
  activateOverthrower();
  // Each counts once, although it passes through several allocators.
  delete new int;
  delete[] new int[2];
  EXPECT(News == 2 && Deletes == 2);
  int *Refused = new (std::nothrow) int, *Kept = new (std::nothrow) int;
  EXPECT(!Refused && Kept && News == 3);
  EXPECT(deactivateOverthrower() == 1);
}
