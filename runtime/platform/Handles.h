// Questions about the program's files and locks.
#ifndef OT_PLATFORM_HANDLES_H
#define OT_PLATFORM_HANDLES_H

#include "overthrow/calls.h"
#include "overthrow/records.h"

#include <cstddef>

namespace __ot {

/// Zero if the descriptor is not open.
uint64_t identityOfFile(int Descriptor);
/// Whether a read or a write of that many bytes can come up short.
bool canBeShort(int Descriptor, size_t Size, bool Writes);
/// Whether it is a regular file that is open for writing.
bool isWritableFile(int Descriptor);
/// Negative on failure.
int openForAppending(const char *Path);

/// A DIR.
struct OpenFolder;
/// Negative where a folder has none.
int descriptorOf(OpenFolder *Folder);
void closeFolder(OpenFolder *Folder);

/// For a failed call: gives dlerror something to say, and gives the system's
/// own error number, where there is one, the meaning of errno.
void setLoadError();
void setSystemError();

/// Whether a recursive mutex is now held more than once.
bool isLockedAgain(uintptr_t Mutex);

/// The lock may be long gone. True for a kind that cannot be looked into.
bool looksLocked(protocol::Resource Kind, uintptr_t Lock);
/// `Subject` is the first argument of the call in which a thread is stuck.
bool isAwaited(protocol::Resource Kind, uintptr_t Lock, uintptr_t Subject);
bool threadLives(long Id);
/// For a command of fcntl.
bool setsFileLock(int Command);
bool duplicatesDescriptor(int Command);

enum class LockChange { None, Locks, Unlocks };
/// What a call of flock, lockf or fcntl with these arguments does.
LockChange fileLockChange(Effect Call, const intptr_t *Words);

/// Knows the functions that open and close which programs keep in tables.
bool findWatchedFunction(const void *Address, WatchId &Row);

} // namespace __ot

#endif
