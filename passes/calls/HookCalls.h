#ifndef OVERTHROW_PASSES_CALLS_HOOKCALLS_H
#define OVERTHROW_PASSES_CALLS_HOOKCALLS_H

#include "calls/CallTable.h"
#include "support/LLVM.h"

namespace overthrow {

/// Replaces \p Call, a call or an invoke, with one of the hook of \p Row.
void replaceWithHook(llvm::CallBase &Call, const InterceptedCall &Row,
                     llvm::Constant &Site);

/// Appends to \p Block a plain call of the hook of \p Row with the arguments of
/// \p Call. Returns the result, in the type that the users of \p Call expect.
llvm::Value *appendHookCall(llvm::BasicBlock &Block, llvm::CallBase &Call,
                            const InterceptedCall &Row, llvm::Constant &Site);

/// Returns a new block that is entered only when \p Call returns.
llvm::BasicBlock *splitAfterCall(llvm::CallBase &Call);

} // namespace overthrow

#endif
