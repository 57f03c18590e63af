#ifndef OVERTHROW_PASSES_OBJC_OBJCPASS_H
#define OVERTHROW_PASSES_OBJC_OBJCPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Tells the runtime of new Objective-C objects.
struct ObjCPass : llvm::PassInfoMixin<ObjCPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
