// Keeps the repeated runs of one input from multiplying the fuzzer's counters,
// which would make old edges look new, or wrap them round to zero.
#ifndef OT_FUZZ_COVERAGE_H
#define OT_FUZZ_COVERAGE_H

namespace __ot {

void saveCoverage();
/// Puts the saved counts back. An edge that was reached only since counts once.
void mergeCoverage();

} // namespace __ot

#endif
