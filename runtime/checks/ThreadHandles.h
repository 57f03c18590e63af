// The threads that have been started, and neither joined nor detached.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_THREADHANDLES_H
#define OT_CHECKS_THREADHANDLES_H

#include "core/Call.h"
#include "support/FunctionRef.h"

namespace __ot {

/// `Home` is where the handle has been stored.
void noteThreadStarted(const Call &Info, uintptr_t Home, uintptr_t Argument);
void noteThreadReleased(uintptr_t Handle);

void visitThreadArguments(FunctionRef<void(uintptr_t)> Visit);
/// Those whose handles are nowhere to be found.
void recordLostThreads();
void forgetThreads();

} // namespace __ot

#endif
