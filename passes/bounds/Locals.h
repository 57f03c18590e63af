#ifndef OVERTHROW_PASSES_BOUNDS_LOCALS_H
#define OVERTHROW_PASSES_BOUNDS_LOCALS_H

// Local arrays and structs, which the runtime has to know of.

#include "support/LLVM.h"

#include <cstdint>
#include <optional>

namespace overthrow {

/// Nothing for a variable-length array.
std::optional<uint64_t> fixedSizeOf(const llvm::AllocaInst &Local);

/// Whether \p Local is an array or a struct whose address escapes, or to which
/// some access is not proven to be in bounds.
bool isExposed(llvm::AllocaInst &Local, llvm::ScalarEvolution *Ranges);

} // namespace overthrow

#endif
