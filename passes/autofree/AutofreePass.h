#ifndef OVERTHROW_PASSES_AUTOFREE_AUTOFREEPASS_H
#define OVERTHROW_PASSES_AUTOFREE_AUTOFREEPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Releases the blocks that are provably lost.
struct AutofreePass : llvm::PassInfoMixin<AutofreePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
