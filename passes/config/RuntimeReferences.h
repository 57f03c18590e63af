#ifndef OVERTHROW_PASSES_CONFIG_RUNTIMEREFERENCES_H
#define OVERTHROW_PASSES_CONFIG_RUNTIMEREFERENCES_H

#include "support/LLVM.h"

namespace overthrow {

/// Makes \p M refer to OT_ABI_SYMBOL and, if it uses the C++ library, to
/// OT_CXX_SYMBOL. Returns whether that changed it.
bool addRuntimeReferences(llvm::Module &M);

} // namespace overthrow

#endif
