// What the swept workloads share.
#ifndef OT_BENCH_COMMON_H
#define OT_BENCH_COMMON_H

#include <stdbool.h>
#include <stdlib.h>

// Marks a function that must show on the stack. A workload sends an even sample
// of its allocations through those named sampled*, and a sweep picks them out
// with `--only function:sampled*`.
#define KEEP_FRAME __attribute__((noinline, disable_tail_calls))

// Whether this allocation is the middle one of its Stride.
static inline bool isSampled(long Stride) {
  static long Count;
  return Count++ % Stride == Stride / 2;
}

#endif
