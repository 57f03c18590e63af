#include "platform/Handles.h"

#include "overthrow/hash.h"
#include "platform/Memory.h"

#include <cerrno>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

uint64_t identityOfFile(int Descriptor) {
  struct stat Status;
  return fstat(Descriptor, &Status) ? 0
                                    : mixHash(Status.st_dev, Status.st_ino) | 1;
}

constexpr int LargestThreadId = 1 << 22;

static bool threadLives(int Thread) {
  return syscall(SYS_tgkill, getpid(), Thread, 0) == 0;
}

#ifdef __GLIBC__

bool isLockedAgain(uintptr_t Mutex) {
  return reinterpret_cast<pthread_mutex_t *>(Mutex)->__data.__count > 1;
}

MutexState inspectMutex(uintptr_t Mutex) {
  pthread_mutex_t Copy;
  if (!copySafely(&Copy, Mutex, sizeof Copy))
    return {};
  const auto &Inside = Copy.__data;
  // Anything else is poison, or whatever has taken its place.
  if ((Inside.__lock != 1 && Inside.__lock != 2) || Inside.__owner <= 0 ||
      Inside.__owner > LargestThreadId)
    return {};
  return {true, Inside.__lock == 2, threadLives(Inside.__owner)};
}

#else

namespace {

/// What musl keeps in a pthread_mutex_t.
struct MuslMutex {
  unsigned Type;
  unsigned Lock;
  int Waiters;
  int Unused[2];
  int FurtherLocks;
  uintptr_t Neighbours[2];
};
static_assert(sizeof(MuslMutex) == sizeof(pthread_mutex_t));

} // namespace

bool isLockedAgain(uintptr_t Mutex) {
  return reinterpret_cast<MuslMutex *>(Mutex)->FurtherLocks > 0;
}

MutexState inspectMutex(uintptr_t Mutex) {
  constexpr unsigned OwnedTypes = 0xf, Shared = 0x80, OwnerBits = 0x3fffffff;
  MuslMutex Inside;
  if (!copySafely(&Inside, Mutex, sizeof Inside) ||
      (Inside.Type & ~(OwnedTypes | Shared)) || Inside.Unused[0] ||
      Inside.Unused[1])
    return {};
  int Owner = Inside.Lock & OwnerBits;
  // A plain mutex does not say who holds it.
  if (!(Inside.Type & OwnedTypes))
    return {Owner == EBUSY, Inside.Waiters > 0, true};
  if (!Owner || Owner > LargestThreadId)
    return {};
  return {true, Inside.Waiters > 0, threadLives(Owner)};
}

#endif

} // namespace __ot
