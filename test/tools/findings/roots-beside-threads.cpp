// A waiting thread's stale registers hide no leak, and a packed pointer across
// two pages is still found.
// RUN: %cxx -O1 -pthread %s -o %t && for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --engine $engine --only function:lend -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done
// CHECK: leak: 77 bytes in 1 block
// CHECK: 1 finding.

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <unistd.h>

alignas(4096) static char Packed[1 << 19];
static std::atomic<void *> Job;

static void *worker(void *) {
  while (!Job)
    sched_yield();
#ifdef __x86_64__
  __asm__ volatile("movq %0, %%xmm15" : : "m"(Job) : "xmm15");
#endif
  Job = nullptr;
  for (;;)
    pause();
}

__attribute__((noinline)) static int lend() {
  void *Block = malloc(77);
  for (Job = Block; Job;)
    sched_yield();
  usleep(20000);
  void *volatile More = malloc(1);
  if (!More)
    return 1;
  free(More), free(Block);
  return 0;
}

int main() {
  void *Kept = malloc(40);
  memcpy(Packed + 8190, &Kept, sizeof Kept);
  __asm__ volatile("" : : "r"(Packed) : "memory");
  static pthread_t Thread;
  return pthread_create(&Thread, nullptr, worker, nullptr) || lend();
}
