#ifndef OVERTHROW_PASSES_TRACE_UNWINDING_H
#define OVERTHROW_PASSES_TRACE_UNWINDING_H

#include "support/LLVM.h"

namespace overthrow {

/// Whether \p F handles exceptions as on Windows.
bool usesFunclets(const llvm::Function &F);

/// Makes every exception that leaves \p F do so through a `resume`.
void routeExceptionsThroughResumes(llvm::Function &F);

} // namespace overthrow

#endif
