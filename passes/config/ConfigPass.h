#ifndef OVERTHROW_PASSES_CONFIG_CONFIGPASS_H
#define OVERTHROW_PASSES_CONFIG_CONFIGPASS_H

#include "overthrow/choices.h"

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Records the build's choices, and refers to the runtime that they need.
struct ConfigPass : llvm::PassInfoMixin<ConfigPass> {
  explicit ConfigPass(const __ot::Choices &Chosen) : Chosen(Chosen) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }

  __ot::Choices Chosen;
};

} // namespace overthrow

#endif
