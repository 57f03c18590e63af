// The locks that each thread holds. Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_LOCKS_H
#define OT_CHECKS_LOCKS_H

#include "core/Call.h"
#include "overthrow/records.h"

namespace __ot {

void noteLocked(const Call &Info, protocol::Resource Kind, uintptr_t Address);
void noteUnlocked(uintptr_t Address);
void noteFileLocked(const Call &Info, int Descriptor);
/// Closing any descriptor of a file can release its locks too.
void noteFileUnlocked(int Descriptor);

/// Those that no thread will unlock.
void recordKeptLocks();
/// In a hang. `Subject` is the first argument of the call in which a thread is
/// stuck. Safe in a signal handler.
void recordAwaitedLocks(uintptr_t Subject);
void forgetLocks();

} // namespace __ot

#endif
