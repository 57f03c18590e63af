// What a branch in an allocator is about. Variables have to be in registers.
#ifndef OVERTHROW_PASSES_ALLOCATORS_CONDITIONS_H
#define OVERTHROW_PASSES_ALLOCATORS_CONDITIONS_H

#include "support/LLVM.h"

namespace overthrow {

/// Whether it depends on more than the function's arguments.
bool dependsOnState(const llvm::Value &Condition);

/// Whether it compares amounts, as `size > left` does, itself or in a helper.
bool comparesAmounts(const llvm::Value &Condition);

/// Whether it reads the head of a list, which the function tests and pops.
bool readsFreeList(const llvm::LoadInst &Load);

/// Whether the program has given up by the end of \p At if \p V is null.
bool isKnownNonNull(const llvm::Value &V, const llvm::BasicBlock &At,
                    const llvm::DominatorTree &Tree);

} // namespace overthrow

#endif
