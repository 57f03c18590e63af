#ifndef OVERTHROW_PASSES_TRACE_RESULTS_H
#define OVERTHROW_PASSES_TRACE_RESULTS_H

#include "llvm/IR/IRBuilder.h"

namespace overthrow {

/// Calls the exit hook that fits what \p Return gives back.
llvm::CallInst *emitExitHook(llvm::IRBuilder<> &Builder,
                             llvm::ReturnInst &Return, llvm::Value *Site);

} // namespace overthrow

#endif
