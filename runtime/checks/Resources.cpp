#include "checks/Resources.h"

#include "checks/Descriptors.h"
#include "checks/Locks.h"
#include "checks/ThreadHandles.h"
#include "core/State.h"
#include "platform/Handles.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace __ot {

using protocol::Resource;

static void noteFileLock(const Call &Info, int Descriptor, bool Unlocks) {
  Unlocks ? noteFileUnlocked(Descriptor) : noteFileLocked(Info, Descriptor);
}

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
    return noteFileLock(Info, Words[0], Words[1] & LOCK_UN);
  case Effect::Lockf:
    if (Words[1] != F_TEST)
      noteFileLock(Info, Words[0], Words[1] == F_ULOCK);
    return;
  case Effect::Fcntl:
    if (setsFileLock(Words[1]))
      noteFileLock(Info, Words[0],
                   reinterpret_cast<struct flock *>(Words[2])->l_type ==
                       F_UNLCK);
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
    return noteOpened(Info, reinterpret_cast<DIR *>(Result));
  case Effect::ClosesDescriptor:
    return noteClosing(Info, static_cast<int>(Words[0]));
  case Effect::ClosesStream:
    return noteClosing(Info, reinterpret_cast<FILE *>(Words[0]));
  case Effect::ClosesFolder:
    return noteClosing(Info, reinterpret_cast<DIR *>(Words[0]));
  case Effect::Fcntl:
    if (Words[1] == F_DUPFD || Words[1] == F_DUPFD_CLOEXEC)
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
