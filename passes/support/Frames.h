#ifndef OVERTHROW_PASSES_SUPPORT_FRAMES_H
#define OVERTHROW_PASSES_SUPPORT_FRAMES_H

#include "support/Compat.h"

#include "llvm/IR/Instructions.h"

namespace overthrow {

/// Without this, the frame at fault can be missing from a stack.
inline void keepFrameVisible(llvm::Function &F) {
  F.addFnAttr("frame-pointer", "all");
  F.addFnAttr("disable-tail-calls", "true");
  requireUnwindTable(F);
}

/// Where a pass adds its own locals. Clang's slot for the result stays first,
/// which is how the trace pass knows it.
inline llvm::Instruction *firstAfterAllocas(llvm::Function &F) {
  return &*llvm::find_if(F.getEntryBlock(), [](const llvm::Instruction &I) {
    return !llvm::isa<llvm::AllocaInst>(I);
  });
}

} // namespace overthrow

#endif
