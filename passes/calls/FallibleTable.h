#ifndef OVERTHROW_PASSES_CALLS_FALLIBLETABLE_H
#define OVERTHROW_PASSES_CALLS_FALLIBLETABLE_H

// The pass's view of fallible.def.

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Module.h"

namespace overthrow {

/// How the calls of one symbol are described to `__ot_intercept`.
struct FallibleCall {
  /// -1 for a function from --ot-intercept, which has a name and nothing else.
  int Row = -1;
  llvm::StringRef Name;
  llvm::StringRef Types;
  /// Whether the runtime may lower its size.
  bool Transfers = false;
  /// A bit for each parameter that the plain function lacks.
  unsigned SkipMask = 0;
};

/// The row for \p Symbol, or null.
const FallibleCall *findFallibleCall(const llvm::Module &M,
                                     llvm::StringRef Symbol);

} // namespace overthrow

#endif
