#ifndef OVERTHROW_PASSES_BOUNDS_KEEPACCESSESPASS_H
#define OVERTHROW_PASSES_BOUNDS_KEEPACCESSESPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Runs first, and keeps the optimizer from inventing or deleting the accesses
/// that BoundsPass checks.
struct KeepAccessesPass : llvm::PassInfoMixin<KeepAccessesPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  /// Takes back what would slow the code down, once it is optimized.
  static void undo(llvm::Function &F);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
