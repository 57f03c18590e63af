// What the decision asks of fuzz/, which runs a fuzzer's harness.
#ifndef OT_INJECTION_FUZZER_H
#define OT_INJECTION_FUZZER_H

#include "core/Call.h"

namespace __ot {

/// Whether the call may be a fuzzer's own, which nothing is to fail.
bool isFuzzersCall(const Call &Made);

/// For a busy thread that is `Exploring`, and a call that can fail.
bool failsForFuzzer(const Call &Made, uint32_t ContextId);

} // namespace __ot

#endif
