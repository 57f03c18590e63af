#ifndef OVERTHROW_PASSES_CALLS_VIRTUALCALLS_H
#define OVERTHROW_PASSES_CALLS_VIRTUALCALLS_H

// Recognizes what clang emits for the Itanium ABI, before any optimization.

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

/// If \p Object is a virtual base, the read of the vtable pointer that led to
/// it from the derived object.
llvm::LoadInst *matchVirtualBase(llvm::Value &Object);

} // namespace overthrow

#endif
