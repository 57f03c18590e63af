#ifndef OVERTHROW_PASSES_SUPPORT_GUARD_H
#define OVERTHROW_PASSES_SUPPORT_GUARD_H

#include "support/LLVM.h"

namespace overthrow {

/// Returns the end of a new block, which runs before \p Next while the runtime
/// is watching.
llvm::Instruction *emitGuard(llvm::Instruction &Next,
                             const llvm::DebugLoc &Location);

} // namespace overthrow

#endif
