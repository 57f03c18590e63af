#ifndef OVERTHROW_PASSES_CALLS_VIRTUALCALLS_H
#define OVERTHROW_PASSES_CALLS_VIRTUALCALLS_H

// Recognizes what clang emits for the Itanium ABI and for Microsoft's, before
// any optimization.

#include "support/LLVM.h"

#include <optional>

namespace overthrow {

struct VirtualCall {
  /// Reads the vtable pointer from `this`.
  llvm::LoadInst *Table;
  /// Its one index counts slots, or bytes if IsThroughMemberPointer.
  llvm::GetElementPtrInst *Slot;
  /// Such a call is virtual only on the path through Table.
  bool IsThroughMemberPointer;
};

/// A table of functions that the program indexes by itself does not match.
std::optional<VirtualCall> matchVirtualCall(const llvm::CallBase &Call);

/// If the call's object is a virtual base, the reads of the table pointers that
/// led to it from the derived object.
llvm::SmallVector<llvm::LoadInst *, 2>
readsOfVirtualBases(const llvm::CallBase &Call);

} // namespace overthrow

#endif
