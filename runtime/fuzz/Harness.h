// Runs a fuzzer's harness with allocation failures.
#ifndef OT_FUZZ_HARNESS_H
#define OT_FUZZ_HARNESS_H

namespace __ot {

bool hasRunHarness();

} // namespace __ot

#endif
