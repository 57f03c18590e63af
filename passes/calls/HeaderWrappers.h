#ifndef OVERTHROW_PASSES_CALLS_HEADERWRAPPERS_H
#define OVERTHROW_PASSES_CALLS_HEADERWRAPPERS_H

// The C library's headers put inline functions in front of some intercepted
// ones. A site belongs in the code that calls them, and not in the header.

#include "support/LLVM.h"

namespace overthrow {

bool isHeaderWrapper(const llvm::Function &F);

/// Inlines the wrappers of _FORTIFY_SOURCE into \p Caller, which keeps their
/// checks, and gives the calls inside them the location of the outer call.
void inlineFortifyWrappers(llvm::Function &Caller);

} // namespace overthrow

#endif
