#include "checks/Resources.h"

#include "checks/Descriptors.h"
#include "checks/Locks.h"
#include "checks/ThreadHandles.h"
#include "core/State.h"
#include "platform/Handles.h"

namespace __ot {

using protocol::Resource;

/// What only a sweep looks at, of a call that has returned 0.
static void noteSuccess(const Call &Info, const intptr_t *Words) {
  switch (effectOf(Info.Id)) {
  case Effect::Locks:
    return noteLocked(Info, Resource::Mutex, Words[0]);
  case Effect::LocksReadWrite:
    return noteLocked(Info, Resource::ReadWriteLock, Words[0]);
  case Effect::LocksSpin:
    return noteLocked(Info, Resource::SpinLock, Words[0]);
  case Effect::LocksSemaphore:
    return noteLocked(Info, Resource::Semaphore, Words[0]);
  case Effect::LocksOpaque:
    return noteLocked(Info, Resource::OtherLock, Words[0]);
  case Effect::Unlocks:
  case Effect::UnlocksOther:
    return noteUnlocked(Words[0]);
  case Effect::Flock:
  case Effect::Lockf:
  case Effect::Fcntl:
    if (LockChange Change = fileLockChange(effectOf(Info.Id), Words);
        Change == LockChange::Locks)
      noteFileLocked(Info, Words[0]);
    else if (Change == LockChange::Unlocks)
      noteFileUnlocked(Words[0]);
    return;
  case Effect::StartsThread:
    return noteThreadStarted(Info, Words[0], Words[1]);
  case Effect::ReleasesThread:
    return noteThreadReleased(Words[0]);
  default:
    return;
  }
}

void noteWatchedCall(const Call &Info, const intptr_t *Words, intptr_t Result) {
  switch (effectOf(Info.Id)) {
  case Effect::OpensDescriptor:
    return noteOpened(Info, static_cast<int>(Result));
  case Effect::OpensPair:
    for (int End = 0; Result == 0 && End < 2; ++End)
      noteOpened(Info, reinterpret_cast<int *>(Words[0])[End]);
    return;
  case Effect::OpensStream:
    noteOpened(Info, reinterpret_cast<FILE *>(Result));
    if (Info.Id == watchedCall(WatchId::OpenMemstream))
      noteTextOfMemoryStream(reinterpret_cast<FILE *>(Result),
                             reinterpret_cast<char **>(Words[0]));
    return;
  case Effect::OpensFolder:
    return noteOpened(Info, reinterpret_cast<OpenFolder *>(Result));
  case Effect::ClosesDescriptor:
    return noteClosing(Info, static_cast<int>(Words[0]));
  case Effect::ClosesStream:
    return noteClosing(Info, reinterpret_cast<FILE *>(Words[0]));
  case Effect::ClosesFolder:
    return noteClosing(Info, reinterpret_cast<OpenFolder *>(Words[0]));
  case Effect::Fcntl:
    if (duplicatesDescriptor(Words[1]))
      return noteOpened(Info, static_cast<int>(Result));
    break;
  case Effect::Locks:
    ThisThread.LocksHeld += Result == 0;
    break;
  case Effect::Unlocks:
    ThisThread.LocksHeld -= ThisThread.LocksHeld != 0;
    ThisThread.LastUnlock = Info.Site;
    break;
  default:
    break;
  }
  if (Result == 0 && Process.TracksResources)
    noteSuccess(Info, Words);
}

void recordUnreleased() {
  recordOpenDescriptors();
  recordKeptLocks();
  recordLostThreads();
}

void forgetResources() {
  forgetDescriptors();
  forgetLocks();
  forgetThreads();
}

} // namespace __ot
