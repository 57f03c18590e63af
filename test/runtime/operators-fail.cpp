// RUN: %cxx -std=c++20 -fsized-deallocation -c %s -o %t.o
// RUN: %cxx %t.o -o %t && %t
// RUN: %cxx -static-libstdc++ %t.o -o %t && %t
// RUN: %cxx -static %t.o -o %t && %t

#include "Inputs/expect.h"
#include <new>
#include <string>

struct alignas(256) Wide {
  char Byte;
};

static int OwnNews, OwnDeletes, HandlerCalls;

struct Own {
  static void *operator new(size_t Size) {
    ++OwnNews;
    return ::operator new(Size);
  }
  static void operator delete(Own *Self, std::destroying_delete_t) {
    ++OwnDeletes;
    ::operator delete(Self);
  }
};

template <typename Work> static bool throwsBadAlloc(Work Try) {
  try {
    Try();
  } catch (const std::bad_alloc &) {
    return true;
  }
  return false;
}

template <typename T> static void expectFailures() {
  EXPECT(throwsBadAlloc([] { return new T; }));
  EXPECT(throwsBadAlloc([] { return new T[2]; }));
  // Clang folds away a new-expression that is itself a condition.
  T *One = new (std::nothrow) T, *Two = new (std::nothrow) T[2];
  EXPECT(!One && !Two);
}

template <typename T> static void allocateAndRelease() {
  T *One = new T, *Two = new (std::nothrow) T[2];
  EXPECT(Two && (size_t(One) | size_t(Two)) % alignof(T) == 0);
  delete One;
  delete[] Two;
}

int main() {
  setenv("OVERTHROWER_STRATEGY", "step", 1);
  setenv("OVERTHROWER_DELAY", "0", 1);
  setenv("OVERTHROWER_DURATION", "3", 1);
  activateOverthrower();
  expectFailures<int>();
  expectFailures<Wide>();
  EXPECT(throwsBadAlloc([] { return new Own; }) && OwnNews == 1);
  // This one allocates inside the C++ library.
  EXPECT(throwsBadAlloc([] { std::string().reserve(100); }));
  int Place;
  EXPECT(new (&Place) int == &Place);
  operator delete(operator new(0));
  try {
    throw 7;
  } catch (int Thrown) {
    EXPECT(Thrown == 7);
  }
  EXPECT(deactivateOverthrower() == 0);

  setenv("OVERTHROWER_STRATEGY", "pulse", 1);
  std::set_new_handler([] { ++HandlerCalls; });
  activateOverthrower();
  delete new Own;
  EXPECT(HandlerCalls == 3 && OwnDeletes == 1);
  allocateAndRelease<int>();
  allocateAndRelease<Wide>();
  new Wide;
  new std::string(100, 'x');
  EXPECT(deactivateOverthrower() == 3);
}
