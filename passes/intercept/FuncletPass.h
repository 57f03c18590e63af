#ifndef OVERTHROW_PASSES_INTERCEPT_FUNCLETPASS_H
#define OVERTHROW_PASSES_INTERCEPT_FUNCLETPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Names the funclet of each hook's call in a Windows exception handler. The
/// code generator drops a call that does not, with all that follows it.
struct FuncletPass : llvm::PassInfoMixin<FuncletPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
