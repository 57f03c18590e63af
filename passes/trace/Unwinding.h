#ifndef OVERTHROW_PASSES_TRACE_UNWINDING_H
#define OVERTHROW_PASSES_TRACE_UNWINDING_H

#include "support/LLVM.h"

namespace overthrow {

/// Whether it is a `resume`, or the end of a funclet that does the same.
bool resumesInCaller(const llvm::Instruction &I);

/// Makes every exception that leaves \p F do so through one of those.
void routeExceptionsThroughResumes(llvm::Function &F);

} // namespace overthrow

#endif
