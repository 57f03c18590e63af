#include "platform/Handles.h"

#include "overthrow/hash.h"
#include "platform/Memory.h"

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

bool isLockedAgain(uintptr_t Mutex) {
  return reinterpret_cast<pthread_mutex_t *>(Mutex)->__data.__count > 1;
}

MutexState inspectMutex(uintptr_t Mutex) {
  pthread_mutex_t Copy;
  if (!copySafely(&Copy, Mutex, sizeof Copy))
    return {};
  const auto &Inside = Copy.__data;
  constexpr int LargestThreadId = 1 << 22;
  // Anything else is poison, or whatever has taken its place.
  if ((Inside.__lock != 1 && Inside.__lock != 2) || Inside.__owner <= 0 ||
      Inside.__owner > LargestThreadId)
    return {};
  return {true, Inside.__lock == 2,
          syscall(SYS_tgkill, getpid(), Inside.__owner, 0) == 0};
}

} // namespace __ot
