#ifndef OVERTHROW_PASSES_SUPPORT_FRAMES_H
#define OVERTHROW_PASSES_SUPPORT_FRAMES_H

#include "support/Compat.h"

namespace overthrow {

/// Without this, the frame at fault can be missing from a stack.
inline void keepFrameVisible(llvm::Function &F) {
  F.addFnAttr("frame-pointer", "all");
  F.addFnAttr("disable-tail-calls", "true");
  requireUnwindTable(F);
}

} // namespace overthrow

#endif
