#ifndef OVERTHROW_PASSES_TRACE_TRACEPASS_H
#define OVERTHROW_PASSES_TRACE_TRACEPASS_H

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Tells the runtime when the user's functions are entered and left.
struct TracePass : llvm::PassInfoMixin<TracePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace overthrow

#endif
