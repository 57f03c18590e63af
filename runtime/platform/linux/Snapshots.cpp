#include "platform/Snapshots.h"

#include "platform/Copying.h"
#include "platform/linux/CopyFiles.h"
#include "platform/linux/StandIns.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <linux/magic.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace __ot {

bool detail::IsDetached;

/// What such a file holds changes with the original.
static bool isOfProc(long Descriptor) {
  struct statfs System;
  return syscall(SYS_fstatfs, Descriptor, &System) != 0 ||
         System.f_type == PROC_SUPER_MAGIC;
}

int snapshotProcess() {
  return syscall(SYS_clone, long{CLONE_PARENT}, 0L, 0L, 0L, 0L);
}

bool detachSnapshot(const uint64_t *StreamFiles) {
  unsigned Count = 0;
  auto Detach = [&](long Descriptor) {
    struct stat Status;
    long Flags = syscall(SYS_fcntl, Descriptor, F_GETFL);
    if (syscall(SYS_fstat, Descriptor, &Status) != 0)
      return false;
    if (isPrivate(Descriptor) || isStateless(Status) || (Flags & O_PATH) ||
        (S_ISFIFO(Status.st_mode) &&
         (Status.st_ino == StreamFiles[0] || Status.st_ino == StreamFiles[1])))
      return true;
    // To find the files that share an offset takes time in the square of this.
    if (++Count > MaxDetached)
      return false;
    if (!isOnDisk(Status))
      return replaceWithStandIn(Descriptor, Status, Flags);
    // In a shared pass, the sandbox lets no file with a name be changed.
    if ((Flags & O_ACCMODE) != O_RDONLY)
      return Status.st_nlink != 0;
    return !isOfProc(Descriptor) &&
           reopen(Descriptor, Status) == protocol::Obstacle::None;
  };
  // Out of reach of what the original sends to its whole group.
  if (detail::HasUnnamedPages || syscall(SYS_setpgid, 0L, 0L) != 0 ||
      !visitDescriptors(Detach))
    return false;
  // The snapshot's copies must not move its offsets either.
  forgetPrivateDescriptors();
  detail::IsDetached = true;
  return true;
}

bool mapFileOver(const char *Path, void *Start, size_t Size) {
  long File =
      syscall(SYS_openat, AT_FDCWD, Path, O_RDWR | protocol::UnwatchedCall);
  long Mapped =
      syscall(SYS_mmap, Start, Size, long{PROT_READ | PROT_WRITE},
              long{MAP_SHARED | MAP_FIXED | protocol::UnwatchedCall}, File, 0L);
  syscall(SYS_close, File);
  return Mapped != -1;
}

void wakeWaiter(void *Word) { syscall(SYS_futex, Word, FUTEX_WAKE, 1L); }

} // namespace __ot
