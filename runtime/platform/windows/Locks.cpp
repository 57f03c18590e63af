// The locks of winpthreads, each of which is a pointer to its state.
#include "platform/Handles.h"

#include "platform/Memory.h"

namespace __ot {
namespace {

using protocol::Resource;

struct MutexState {
  enum : int { Unlocked, Locked, Waiting } State;
  int Type;
  void *Event;
  unsigned FurtherLocks;
};

struct ReadWriteState {
  unsigned Magic;
  int Users, Writers, Readers, ReadersDone;
  /// A writer holds both, also while it waits for the readers.
  uintptr_t Entry, Completion;
};

template <typename State> State stateOf(uintptr_t Lock) {
  State Found{};
  if (uintptr_t Inside; copySafely(&Inside, Lock, sizeof Inside))
    copySafely(&Found, Inside, sizeof Found);
  return Found;
}

int stateOfMutex(const uintptr_t &Mutex) {
  return stateOf<MutexState>(reinterpret_cast<uintptr_t>(&Mutex)).State;
}

} // namespace

bool isLockedAgain(uintptr_t Mutex) {
  return stateOf<MutexState>(Mutex).FurtherLocks;
}

bool looksLocked(Resource Kind, uintptr_t Lock) {
  if (Kind == Resource::Mutex) {
    int State = stateOf<MutexState>(Lock).State;
    return State == MutexState::Locked || State == MutexState::Waiting;
  }
  if (Kind == Resource::ReadWriteLock) {
    auto Inside = stateOf<ReadWriteState>(Lock);
    return Inside.Writers || Inside.Readers > Inside.ReadersDone ||
           Inside.ReadersDone < 0;
  }
  // Nothing says whether a semaphore is used as a lock.
  return Kind != Resource::Semaphore;
}

bool isAwaited(Resource Kind, uintptr_t Lock, uintptr_t) {
  if (Kind == Resource::Mutex)
    return stateOf<MutexState>(Lock).State == MutexState::Waiting;
  if (Kind != Resource::ReadWriteLock)
    return false;
  auto Inside = stateOf<ReadWriteState>(Lock);
  return Inside.ReadersDone < 0 ||
         stateOfMutex(Inside.Entry) == MutexState::Waiting;
}

} // namespace __ot
