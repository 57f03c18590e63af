#ifndef OVERTHROW_PASSES_BOUNDS_KEEPACCESSESPASS_H
#define OVERTHROW_PASSES_BOUNDS_KEEPACCESSESPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Runs first, and keeps the optimizer from inventing accesses for BoundsPass.
struct KeepAccessesPass : llvm::PassInfoMixin<KeepAccessesPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
