// Says which call was failed, when a trial ends badly.
#ifndef OT_FUZZ_BLAME_H
#define OT_FUZZ_BLAME_H

#include "core/Call.h"

namespace __ot {

/// Once, after the fuzzer has installed its own handlers.
void blameAtCrashes();

void rememberFailure(const Call &Info, uint32_t Number, ot_harness Harness);
void forgetFailure();

/// The fuzzer looks for leaks only after all of an input's trials, so this
/// tells which of them left blocks behind. Prints once for each stack.
void blameForBlocks(int64_t Count);

} // namespace __ot

#endif
