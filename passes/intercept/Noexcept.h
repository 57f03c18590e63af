#ifndef OVERTHROW_PASSES_INTERCEPT_NOEXCEPT_H
#define OVERTHROW_PASSES_INTERCEPT_NOEXCEPT_H

#include "support/LLVM.h"

namespace overthrow {

/// Under Microsoft's ABI, `noexcept` is a cleanup, which runs only if there is
/// a handler further out. This makes it a handler itself, as it is elsewhere,
/// so that a sweep can tell an exception that meets it from one that is not
/// caught.
bool catchAtNoexcept(llvm::Module &M);

} // namespace overthrow

#endif
