#ifndef OVERTHROW_PASSES_FLOWS_FLOWPASS_H
#define OVERTHROW_PASSES_FLOWS_FLOWPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Records in OT_FLOW_SECTION what each call's caller does with its result.
/// It reads the front end's code, and so runs before the other passes.
struct FlowPass : llvm::PassInfoMixin<FlowPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
