#ifndef OVERTHROW_PASSES_INTERCEPT_EXITROOTS_H
#define OVERTHROW_PASSES_INTERCEPT_EXITROOTS_H

#include "support/LLVM.h"

namespace overthrow {

/// Keeps the pointers in the local variables of \p F in its frame at each of
/// \p Exits. Nothing is live at a call that never returns, so the optimizer
/// would drop them, and the leak scan would take their blocks for lost.
void keepLocalsAtExits(llvm::Function &F,
                       llvm::ArrayRef<llvm::CallBase *> Exits);

} // namespace overthrow

#endif
