#ifndef OVERTHROW_PASSES_BOUNDS_REGISTRATION_H
#define OVERTHROW_PASSES_BOUNDS_REGISTRATION_H

#include "support/LLVM.h"

namespace overthrow {

class Sites;

/// Pads \p Locals, which it replaces, and has the runtime know them while they
/// live. Also drops the locals of the frames that an exception or a longjmp to
/// \p F has left.
void registerLocals(llvm::Function &F,
                    llvm::ArrayRef<llvm::AllocaInst *> Locals,
                    Sites &ModuleSites);

} // namespace overthrow

#endif
