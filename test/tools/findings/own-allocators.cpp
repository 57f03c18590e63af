// RUN: for level in 0 2; do %cxx -O$level --ot-allocator=unmarked %s -o %t && %exits 1 %overthrow sweep --verbose -- %t < /dev/null | FileCheck %s --implicit-check-not='when aborts' --implicit-check-not='when notes' || exit 1; done
// CHECK-DAG: when take(3) fails in useTake
// CHECK-DAG: when delegates(4) fails in useDelegates
// CHECK-DAG: when unmarked fails in useUnmarked
// CHECK-DAG: when throws(5) fails in loseOnThrow
// CHECK-DAG: when grows(6) fails in loseOnGrowth
// CHECK: . 5 findings.

// RUN: %cxx -O2 %s -o %t && %exits 1 %overthrow sweep -- %t < /dev/null | grep '4 findings'

#include <cstdlib>
#include <cstring>
#include <new>
#include <pthread.h>

#define ALLOCATOR __attribute__((malloc, alloc_size(1)))

static char Arena[4096], *Next = Arena, *End = Arena + sizeof Arena;
static bool IsShort;
static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;

static bool lacks(size_t Size) { return Size > size_t(End - Next); }
static char *bump(size_t Size) { return (Next += Size) - Size; }

ALLOCATOR char *take(size_t Size) {
  if (lacks(Size)) {
    char *Page = static_cast<char *>(malloc(4096));
    if (!Page)
      return nullptr;
    End = (Next = Page) + 4096;
  }
  return bump(Size);
}

char *unmarked(size_t Size) { return lacks(Size) ? nullptr : bump(Size); }

static char *helper(size_t Size) {
  char *Result = nullptr;
  if (!lacks(Size))
    Result = bump(Size);
  return Result;
}

ALLOCATOR char *delegates(size_t Size) { return helper(Size); }

ALLOCATOR char *throws(size_t Size) {
  if (lacks(Size))
    throw std::bad_alloc();
  return bump(Size);
}

ALLOCATOR char *grows(size_t Size) {
  if (lacks(Size))
    End = (Next = new char[4096]) + 4096;
  return bump(Size);
}

// It refuses a bad request, but is never short of memory.
ALLOCATOR char *aborts(size_t Size) {
  if (Size > 1000)
    return nullptr;
  char *Result = helper(Size);
  if (!Result)
    abort();
  return Result;
}

// Its callers rely on what it does when it fails.
ALLOCATOR char *notes(size_t Size) {
  pthread_mutex_lock(&Lock);
  if (lacks(Size)) {
    IsShort = true;
    pthread_mutex_unlock(&Lock);
    return nullptr;
  }
  char *Result = bump(Size);
  pthread_mutex_unlock(&Lock);
  return Result;
}

static void useTake() { strcpy(take(3), "ab"); }
static void useDelegates() { strcpy(delegates(4), "abc"); }
static void useUnmarked() { strcpy(unmarked(2), "a"); }

static void loseOnThrow() {
  int *Other = new int;
  throws(5);
  delete Other;
}

static void loseOnGrowth() {
  int *Other = new int;
  grows(6);
  delete Other;
}

int main() try {
  useTake();
  useDelegates();
  useUnmarked();
  loseOnThrow();
  loseOnGrowth();
  strcpy(aborts(7), "abc");
  if (char *Text = notes(8); !IsShort)
    strcpy(Text, "abc");
  return IsShort;
} catch (const std::bad_alloc &) {
  return 1;
}
