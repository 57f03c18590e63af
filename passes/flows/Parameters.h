#ifndef OVERTHROW_PASSES_FLOWS_PARAMETERS_H
#define OVERTHROW_PASSES_FLOWS_PARAMETERS_H

// Traces pointers back to the parameters of the function that uses them.

#include "support/LLVM.h"

namespace overthrow {

/// Whether \p Address is that of `*out`, for a parameter `out`. A member's is
/// not, even the first one's.
bool isOutParameter(const llvm::Value &Address);

/// Whether the first or last pointer that \p Call passes is a parameter of its
/// caller, or the address of a header in front of one.
bool passesParameter(const llvm::CallBase &Call);

} // namespace overthrow

#endif
