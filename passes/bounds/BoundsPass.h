#ifndef OVERTHROW_PASSES_BOUNDS_BOUNDSPASS_H
#define OVERTHROW_PASSES_BOUNDS_BOUNDSPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Checks loads and stores. It runs last, on optimized code.
struct BoundsPass : llvm::PassInfoMixin<BoundsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
