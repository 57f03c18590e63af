#ifndef OVERTHROW_PASSES_CALLS_WATCHTABLE_H
#define OVERTHROW_PASSES_CALLS_WATCHTABLE_H

// The pass's view of watched.def.

#include "overthrow/calls.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace overthrow {

using __ot::WatchId;
using WatchEffect = __ot::Effect;

struct WatchedCall {
  WatchId Id;
  WatchEffect Effect;
  llvm::StringRef Types;

  bool returnsPointer() const;
  /// The places of the arguments that the hook is given.
  llvm::SmallVector<unsigned, 3> hookArguments() const;
};

/// The row for \p Symbol, or null.
const WatchedCall *findWatchedCall(llvm::StringRef Symbol);

} // namespace overthrow

#endif
