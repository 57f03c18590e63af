#ifndef OVERTHROW_PASSES_FLOWS_CHECKS_H
#define OVERTHROW_PASSES_FLOWS_CHECKS_H

#include "support/LLVM.h"

namespace overthrow {

/// Whether \p Comparison can be the programmer's test for a failure. A loop's
/// `p < end` cannot, nor can the tests that `new` and `delete` make themselves.
bool canDetectFailure(const llvm::ICmpInst &Comparison);

} // namespace overthrow

#endif
