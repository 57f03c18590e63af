#ifndef OVERTHROW_PASSES_WATCH_WATCHEDCALLEES_H
#define OVERTHROW_PASSES_WATCH_WATCHEDCALLEES_H

#include "support/LLVM.h"

namespace overthrow {

struct WatchedCall;

/// The row of the library function that \p Call calls directly, or null. A
/// function that only shares a row's name has none.
const WatchedCall *identifyWatchedCall(const llvm::CallBase &Call);

/// Whether \p Call is indirect, and has the type of such a library function.
bool mayOpenThroughPointer(llvm::CallBase &Call);
bool mayCloseThroughPointer(llvm::CallBase &Call);

} // namespace overthrow

#endif
