#ifndef OVERTHROW_PASSES_BOUNDS_ACCESSES_H
#define OVERTHROW_PASSES_BOUNDS_ACCESSES_H

#include "support/LLVM.h"

namespace overthrow {

struct Access {
  llvm::Instruction *At;
  llvm::Value *Pointer;
  /// An integer of any width.
  llvm::Value *Size;
  bool IsWrite;
};

/// What \p I reads and writes, if it is a load, a store, an atomic operation or
/// one of the memcpy family.
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &I);

/// The pointer that \p Pointer was computed from.
llvm::Value *baseOf(llvm::Value *Pointer,
                    const llvm::DominatorTree &Dominators);

/// Whether the access stays within \p Size bytes from \p Base. Without \p
/// Ranges, only a constant offset proves that.
bool staysWithin(const Access &Op, llvm::Value *Base, uint64_t Size,
                 llvm::ScalarEvolution *Ranges);

} // namespace overthrow

#endif
