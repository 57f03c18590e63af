// The mutexes that are locked and the descriptors that are open, as far as
// instrumented code did it. Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_RESOURCES_H
#define OT_CHECKS_RESOURCES_H

#include "core/Call.h"
#include "core/Mutex.h"

namespace __ot {

void noteWatchedCall(const Call &Info, intptr_t Argument, intptr_t Result);

/// At the end: what is still open, and the mutexes that no thread will unlock.
void recordUnreleased();
/// In a hang: every mutex that is locked. Safe in a signal handler.
void recordLockedMutexes();
/// A child of fork, or a test, is checked only for what it acquires itself.
void forgetResources();

} // namespace __ot

#endif
