#ifndef OVERTHROW_PASSES_TRACE_METHODNAMES_H
#define OVERTHROW_PASSES_TRACE_METHODNAMES_H

#include "support/LLVM.h"

#include <string>

namespace overthrow {

/// `-[Class selector:]` for a method whose symbol is in the GNU runtimes' form;
/// Apple's symbols read so already. Empty for any other function.
std::string gnuMethodName(const llvm::Function &F);

} // namespace overthrow

#endif
