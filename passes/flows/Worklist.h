#ifndef OVERTHROW_PASSES_FLOWS_WORKLIST_H
#define OVERTHROW_PASSES_FLOWS_WORKLIST_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"

namespace overthrow {

/// Keeps each item once, in order. GCC warns of LLVM 14's SmallSetVector.
template <typename T>
using Worklist =
    llvm::SetVector<T, llvm::SmallVector<T, 16>, llvm::SmallPtrSet<T, 16>>;

} // namespace overthrow

#endif
