// Each function has one bug, on the path that it takes when memory is short.
// RUN: %cxx -O1 -w -pthread %s -o %t && exec < /dev/null

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

static bool isShort() {
  void *Probe = malloc(1);
  free(Probe);
  return !Probe;
}

// RUN: %exits 1 %overthrow sweep -- %t overflow | FileCheck %s --implicit-check-not=flaky --check-prefixes=OVERFLOW,ONE
// OVERFLOW: crash: stack overflow
// OVERFLOW: it crashes in recurse
static int recurse(volatile char *Outer) {
  volatile char Room[256] = {*Outer};
  return recurse(Room) + Room[1];
}

// RUN: %exits 1 %overthrow sweep -- %t interior | FileCheck %s --implicit-check-not=flaky --check-prefixes=INTERIOR
// INTERIOR: invalid-free: free of a pointer 4 bytes into a block of 16 bytes
// INTERIOR: the block was allocated in interior
static void interior() {
  if (char *Block = (char *)malloc(16))
    free(isShort() ? Block + 4 : Block);
}

// RUN: %exits 1 %overthrow sweep -- %t foreign | FileCheck %s --implicit-check-not=flaky --check-prefixes=FOREIGN,ONE
// FOREIGN: invalid-free: free of a pointer that is not to the heap
static void foreign() {
  static char Spare[16];
  void *Block = malloc(16);
  free(Block ? Block : Spare);
}

// RUN: %exits 1 %overthrow sweep -- %t mismatch | FileCheck %s --implicit-check-not=flaky --check-prefixes=MISMATCH,ONE
// MISMATCH: mismatched-free: free of a block from operator new[]
static void mismatch() {
  char *Block = new char[8];
  if (isShort())
    return free(Block);
  delete[] Block;
}

// RUN: %exits 1 %overthrow sweep -- %t stale | FileCheck %s --implicit-check-not=flaky --check-prefixes=STALE,ONE
// STALE: use-after-free: a pointer that was read from freed memory is used
static void stale() {
  static char Letter;
  auto *Holder = new char *volatile(&Letter);
  bool Failed = isShort();
  if (Failed)
    delete Holder;
  **Holder = 1;
  if (!Failed)
    delete Holder;
}

// RUN: %exits 1 %overthrow sweep -- %t write | FileCheck %s --implicit-check-not=flaky --check-prefixes=WRITE,ONE
// WRITE: use-after-free: a write at offset 3 of a block of 32 bytes that is freed
static void lateWrite() {
  volatile char *Block = new char[32];
  bool Failed = isShort();
  delete[] Block;
  if (Failed)
    Block[3] = 1;
}

// RUN: %exits 1 %overthrow sweep -- %t unset | FileCheck %s --implicit-check-not=flaky --check-prefixes=UNSET,ONE
// UNSET: crash: a pointer that was never set is used
static void unset() {
  static char Letter;
  auto *Holder = new char *volatile;
  if (!isShort())
    *Holder = &Letter;
  **Holder = 1;
  delete Holder;
}

// RUN: %exits 1 %overthrow sweep -- %t assert | FileCheck %s --implicit-check-not=flaky --check-prefixes=ASSERT,ONE
// ASSERT: assertion: an assertion fails
// ASSERT: it fails in asserts
// ASSERT: > {{.*}}Assertion `!isShort()' failed
static void asserts() { assert(!isShort()); }

// One trial shows all three.
// RUN: %exits 1 %overthrow sweep -- %t held | FileCheck %s --implicit-check-not=flaky --check-prefixes=HELD
// HELD-DAG: lock-held: a mutex is still locked at the end
// HELD-DAG: descriptor-leak: a descriptor from open is left open
// HELD-DAG: descriptor-leak: a FILE from fopen is left open
// HELD: 1 faulty. 3 findings.
static void held() {
  static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
  open("/dev/null", O_WRONLY); // The clean run leaves this one open too.
  int Descriptor = open("/dev/null", O_RDONLY);
  FILE *File = fopen("/dev/null", "r");
  pthread_mutex_lock(&Lock);
  if (File && isShort())
    return;
  pthread_mutex_unlock(&Lock);
  if (File)
    fclose(File);
  close(Descriptor);
}

// ONE: . 1 finding.

int main(int, char **Arguments) {
  auto Is = [&](const char *Name) { return !strcmp(Arguments[1], Name); };
  if (Is("overflow") && isShort())
    return recurse(*Arguments);
  if (Is("interior"))
    interior();
  if (Is("foreign"))
    foreign();
  if (Is("mismatch"))
    mismatch();
  if (Is("stale"))
    stale();
  if (Is("write"))
    lateWrite();
  if (Is("unset"))
    unset();
  if (Is("assert"))
    asserts();
  if (Is("held"))
    held();
}
