#ifndef OVERTHROW_PASSES_WATCH_WATCHPASS_H
#define OVERTHROW_PASSES_WATCH_WATCHPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Tells the runtime of the calls of watched.def. It runs after InterceptPass,
/// which inlines the wrappers of _FORTIFY_SOURCE.
struct WatchPass : llvm::PassInfoMixin<WatchPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
