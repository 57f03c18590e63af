#ifndef OVERTHROW_PASSES_CALLS_CALLEES_H
#define OVERTHROW_PASSES_CALLS_CALLEES_H

// Tells the library's functions from those that only share their names.

#include "calls/CallTable.h"
#include "support/LLVM.h"

namespace overthrow {

/// The name as C spells it. An assembler label carries the platform's prefix.
llvm::StringRef sourceName(const llvm::GlobalValue &Global);

/// Whether \p Argument suits a parameter that is an integer (`i`) or a pointer
/// (`p`).
bool fitsParameter(const llvm::Use &Argument, char Letter);

/// A musttail call can gain neither an argument nor code after it, and no
/// function in the tables takes or returns a structure.
bool isOrdinaryCall(const llvm::CallBase &Call);

/// The row that \p Global stands for, or null.
const InterceptedCall *identifyFunction(const llvm::GlobalValue &Global);

/// The row whose hook can replace the direct call \p Call, or null.
const InterceptedCall *identifyDirectCall(const llvm::CallBase &Call);

/// Whether \p Call has exactly the type of \p Row, whatever its pointers point
/// to.
bool hasTypeOf(const llvm::CallBase &Call, const InterceptedCall &Row);

} // namespace overthrow

#endif
