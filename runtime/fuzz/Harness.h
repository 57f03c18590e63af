// Runs a fuzzer's harness: twice with no failure, and then once for each trial.
#ifndef OT_FUZZ_HARNESS_H
#define OT_FUZZ_HARNESS_H

#include "core/Call.h"

namespace __ot {

/// Whether the call may be a fuzzer's own, which nothing is to fail.
bool isFuzzersCall(const Call &Made);

/// For a busy thread that is `Exploring`, and a call that can fail.
bool failsForFuzzer(const Call &Made, uint32_t ContextId);

/// Only in C++ programs. Returns false if a bad_alloc left the harness while
/// `HasFailed` was true.
bool runCatchingBadAlloc(ot_harness Harness, const uint8_t *Data, size_t Size,
                         const volatile bool &HasFailed);

} // namespace __ot

#endif
