#ifndef OVERTHROW_PASSES_FLOWS_FAILUREPATHS_H
#define OVERTHROW_PASSES_FLOWS_FAILUREPATHS_H

// Where control goes once a call has failed.

#include "support/LLVM.h"

namespace overthrow {

/// Whether an exception from \p Call meets a catch clause of its caller.
bool isCaught(const llvm::CallBase &Call);

/// Whether one side of \p Branch always throws or calls a noreturn function.
bool leadsToNoReturn(const llvm::Instruction &Branch);

/// Whether one side of \p Branch returns with no call and no store on its way.
bool returnsAtOnce(const llvm::Instruction &Branch);

} // namespace overthrow

#endif
