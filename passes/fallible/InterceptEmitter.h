#ifndef OVERTHROW_PASSES_FALLIBLE_INTERCEPTEMITTER_H
#define OVERTHROW_PASSES_FALLIBLE_INTERCEPTEMITTER_H

#include "support/LLVM.h"
#include "support/Sites.h"

namespace overthrow {

struct FallibleCall;

/// Emits the code that asks `__ot_intercept` whether to make a call.
class InterceptEmitter {
public:
  explicit InterceptEmitter(llvm::Module &M) : M(M), ModuleSites(M) {}

  /// An array that all calls in \p F with up to \p Words words can share.
  static llvm::AllocaInst *allocateArray(llvm::Function &F, unsigned Words);

  void emitBefore(llvm::CallBase &Call, const FallibleCall &Row,
                  llvm::AllocaInst &Array);

private:
  llvm::Constant *intern(llvm::StringRef Text);

  llvm::Module &M;
  Sites ModuleSites;
  llvm::StringMap<llvm::Constant *> Strings;
};

} // namespace overthrow

#endif
