#ifndef OVERTHROW_PASSES_INTERCEPT_GLOBALROOTS_H
#define OVERTHROW_PASSES_INTERCEPT_GLOBALROOTS_H

#include "support/LLVM.h"

namespace overthrow {

/// Keeps the variables of \p M that could hold an address in memory. The
/// optimizer deletes those that are only written, and makes locals of those
/// that only `main` uses; the leak scan would take their blocks for lost.
bool keepGlobalsInMemory(llvm::Module &M);

} // namespace overthrow

#endif
