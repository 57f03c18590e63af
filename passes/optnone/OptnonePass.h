#ifndef OVERTHROW_PASSES_OPTNONE_OPTNONEPASS_H
#define OVERTHROW_PASSES_OPTNONE_OPTNONEPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Keeps the user's functions from being optimized or inlined.
struct OptnonePass : llvm::PassInfoMixin<OptnonePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
