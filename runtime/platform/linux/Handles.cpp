#include "platform/Handles.h"

#include "overthrow/hash.h"
#include "platform/Memory.h"
#include "platform/linux/IdleThreads.h"
#include "platform/linux/StandIns.h"

#include <cerrno>
#include <cstdio>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

uint64_t identityOfFile(int Descriptor) {
  struct stat Status;
  if (fstat(Descriptor, &Status) != 0)
    return 0;
  restoreIdentity(Status);
  return mixHash(Status.st_dev, Status.st_ino) | 1;
}

constexpr int LargestThreadId = 1 << 22;

bool threadLives(long Id) {
  for (const IdleThread &Each : absentThreads())
    if (Each.Id == Id)
      return true;
  return syscall(SYS_tgkill, getpid(), Id, 0) == 0;
}

bool setsFileLock(int Command) {
  return Command == F_SETLK || Command == F_SETLKW || Command == F_OFD_SETLK ||
         Command == F_OFD_SETLKW;
}

namespace {

struct MutexState {
  bool Locked;
  bool Contended;
};

} // namespace

#ifdef __GLIBC__

bool isLockedAgain(uintptr_t Mutex) {
  return reinterpret_cast<pthread_mutex_t *>(Mutex)->__data.__count > 1;
}

static MutexState inspectMutex(uintptr_t Mutex) {
  pthread_mutex_t Copy;
  if (!copySafely(&Copy, Mutex, sizeof Copy))
    return {};
  const auto &Inside = Copy.__data;
  // Anything else is poison, or whatever has taken its place.
  if ((Inside.__lock != 1 && Inside.__lock != 2) || Inside.__owner <= 0 ||
      Inside.__owner > LargestThreadId)
    return {};
  return {true, Inside.__lock == 2};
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

static MutexState inspectMutex(uintptr_t Mutex) {
  constexpr unsigned OwnedTypes = 0xf, Shared = 0x80, OwnerBits = 0x3fffffff;
  MuslMutex Inside;
  if (!copySafely(&Inside, Mutex, sizeof Inside) ||
      (Inside.Type & ~(OwnedTypes | Shared)) || Inside.Unused[0] ||
      Inside.Unused[1])
    return {};
  int Owner = Inside.Lock & OwnerBits;
  // A plain mutex does not say who holds it.
  if (!(Inside.Type & OwnedTypes))
    return {Owner == EBUSY, Inside.Waiters > 0};
  if (!Owner || Owner > LargestThreadId)
    return {};
  return {true, Inside.Waiters > 0};
}

#endif

using protocol::Resource;

/// Tries a copy, so that the lock itself stays as it is.
template <typename Lock, typename Taker>
static bool refuses(uintptr_t Address, Taker TryToTake) {
  Lock Copy;
  return copySafely(const_cast<std::remove_volatile_t<Lock> *>(&Copy), Address,
                    sizeof Copy) &&
         TryToTake(&Copy) != 0;
}

bool looksLocked(Resource Kind, uintptr_t Lock) {
  switch (Kind) {
  case Resource::Mutex:
    return inspectMutex(Lock).Locked;
  case Resource::ReadWriteLock:
    return refuses<pthread_rwlock_t>(Lock, pthread_rwlock_trywrlock);
  case Resource::SpinLock:
    return refuses<pthread_spinlock_t>(Lock, pthread_spin_trylock);
  case Resource::Semaphore:
    return refuses<sem_t>(Lock, sem_trywait);
  default:
    return true;
  }
}

// A thread that waits has given the kernel, or the loop that spins, the address
// of a word in the lock.
bool isAwaited(Resource Kind, uintptr_t Lock, uintptr_t Subject) {
  constexpr size_t LargestOfLibcxx =
      sizeof(pthread_mutex_t) + 2 * sizeof(pthread_cond_t);
  size_t Size = Kind == Resource::ReadWriteLock ? sizeof(pthread_rwlock_t)
                : Kind == Resource::SpinLock    ? sizeof(pthread_spinlock_t)
                : Kind == Resource::Semaphore   ? sizeof(sem_t)
                                                : LargestOfLibcxx;
  return Kind == Resource::Mutex ? inspectMutex(Lock).Contended
                                 : Subject - Lock < Size;
}

bool findWatchedFunction(const void *Address, WatchId &Row) {
  auto Is = [&](auto *Function, WatchId Id) {
    Row = Id;
    return reinterpret_cast<const void *>(Function) == Address;
  };
  return Is(open, WatchId::Open) || Is(openat, WatchId::Openat) ||
         Is(creat, WatchId::Creat) || Is(socket, WatchId::Socket) ||
         Is(fopen, WatchId::Fopen) || Is(fdopen, WatchId::Fdopen) ||
         Is(close, WatchId::Close) || Is(fclose, WatchId::Fclose) ||
         Is(closedir, WatchId::Closedir);
}

} // namespace __ot
