#ifndef OVERTHROW_PASSES_FUZZ_FUZZPASS_H
#define OVERTHROW_PASSES_FUZZ_FUZZPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Puts the runtime between a fuzzer and LLVMFuzzerTestOneInput.
struct FuzzPass : llvm::PassInfoMixin<FuzzPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
