// Questions about the program's files and mutexes.
#ifndef OT_PLATFORM_HANDLES_H
#define OT_PLATFORM_HANDLES_H

#include <cstdint>

namespace __ot {

/// Zero if the descriptor is not open.
uint64_t identityOfFile(int Descriptor);

/// Whether a recursive mutex is now held more than once.
bool isLockedAgain(uintptr_t Mutex);

struct MutexState {
  bool Locked;
  bool Contended;
  bool OwnerLives;
};

/// The mutex may be long gone; it is then not locked.
MutexState inspectMutex(uintptr_t Mutex);

} // namespace __ot

#endif
