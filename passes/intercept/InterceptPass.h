#ifndef OVERTHROW_PASSES_INTERCEPT_INTERCEPTPASS_H
#define OVERTHROW_PASSES_INTERCEPT_INTERCEPTPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Sends the calls of calls.def to the runtime's hooks.
struct InterceptPass : llvm::PassInfoMixin<InterceptPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
