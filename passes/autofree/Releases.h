#ifndef OVERTHROW_PASSES_AUTOFREE_RELEASES_H
#define OVERTHROW_PASSES_AUTOFREE_RELEASES_H

#include "calls/CallTable.h"

#include "llvm/IR/IRBuilder.h"

namespace overthrow {

/// Whether the result of \p Row is a fresh block that one call releases. That
/// of realloc is not: the program may go on with the old address.
bool canAutofree(const InterceptedCall &Row);

/// Remembers the latest block of one allocation, to release it later.
class PendingRelease {
public:
  /// The function's exits cannot see an alignment that it computes.
  static bool isPossible(const llvm::CallBase &Call,
                         const InterceptedCall &Row);

  PendingRelease(llvm::CallBase &Call, const InterceptedCall &Row,
                 llvm::Constant &Site);

  /// Releases the block, if there is one, and forgets it.
  void emit(llvm::IRBuilder<> &Builder) const;

private:
  void remember(llvm::IRBuilder<> &Builder, llvm::Value *Address) const;

  llvm::FunctionCallee Hook;
  llvm::Value *Alignment;
  llvm::Constant *Site;
  llvm::AllocaInst *Slot;
};

/// Emits \p Releases wherever \p F returns or an exception leaves it.
void releaseAtExits(llvm::Function &F, llvm::ArrayRef<PendingRelease> Releases);

} // namespace overthrow

#endif
