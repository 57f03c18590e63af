#ifndef OVERTHROW_PASSES_SUPPORT_NAMES_H
#define OVERTHROW_PASSES_SUPPORT_NAMES_H

#include "support/LLVM.h"

#include <string>

namespace overthrow {

/// Demangles a symbol. Microsoft's lose their result, access and calling
/// convention, so that they read as the others do.
std::string readableName(llvm::StringRef Symbol);

} // namespace overthrow

#endif
