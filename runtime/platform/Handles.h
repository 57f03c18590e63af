// Questions about the program's files and locks.
#ifndef OT_PLATFORM_HANDLES_H
#define OT_PLATFORM_HANDLES_H

#include "overthrow/calls.h"
#include "overthrow/records.h"

namespace __ot {

/// Zero if the descriptor is not open.
uint64_t identityOfFile(int Descriptor);

/// Whether a recursive mutex is now held more than once.
bool isLockedAgain(uintptr_t Mutex);

/// The lock may be long gone. True for a kind that cannot be looked into.
bool looksLocked(protocol::Resource Kind, uintptr_t Lock);
/// `Subject` is the first argument of the call in which a thread is stuck.
bool isAwaited(protocol::Resource Kind, uintptr_t Lock, uintptr_t Subject);
bool threadLives(long Id);
/// For a command of fcntl.
bool setsFileLock(int Command);

/// Knows the functions that open and close which programs keep in tables.
bool findWatchedFunction(const void *Address, WatchId &Row);

} // namespace __ot

#endif
