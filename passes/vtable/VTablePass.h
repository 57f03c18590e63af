#ifndef OVERTHROW_PASSES_VTABLE_VTABLEPASS_H
#define OVERTHROW_PASSES_VTABLE_VTABLEPASS_H

#include "overthrow/features.h"

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Tells the runtime of virtual calls.
struct VTablePass : llvm::PassInfoMixin<VTablePass> {
  explicit VTablePass(__ot::FeatureSet Features) : Features(Features) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }

  __ot::FeatureSet Features;
};

} // namespace overthrow

#endif
