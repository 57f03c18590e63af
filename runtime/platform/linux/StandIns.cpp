#include "platform/linux/StandIns.h"

#include "platform/linux/CopyFiles.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace __ot {

using FileId = std::pair<dev_t, ino_t>;

static struct {
  FileId Own, Replaced;
} StandIns[MaxDetached];
static unsigned Count;

static FileId idOf(const struct stat &Status) {
  return {Status.st_dev, Status.st_ino};
}

static long openStandIn(const struct stat &Status, long Flags) {
  long Mode = Flags & O_NONBLOCK;
  if (S_ISSOCK(Status.st_mode))
    return syscall(SYS_socket, long{AF_UNIX}, SOCK_STREAM | Mode, 0L);
  // The kernel gives no type to an eventfd, an epoll and their kin.
  if (!(Status.st_mode & S_IFMT))
    return syscall(SYS_eventfd2, 0L, Mode);
  int Ends[2];
  if (!S_ISFIFO(Status.st_mode) || (Flags & O_ACCMODE) == O_RDWR ||
      syscall(SYS_pipe2, Ends, Mode) != 0)
    return -1;
  bool Writes = (Flags & O_ACCMODE) == O_WRONLY;
  syscall(SYS_close, Ends[!Writes]);
  return Ends[Writes];
}

bool replaceWithStandIn(long Descriptor, const struct stat &Status,
                        long Flags) {
  long StandIn = openStandIn(Status, Flags);
  struct stat Own;
  // All of those with no type have one inode, but for a pidfd.
  bool IsReplaced = Count < MaxDetached &&
                    syscall(SYS_fstat, StandIn, &Own) == 0 &&
                    ((Own.st_mode & S_IFMT) || idOf(Own) == idOf(Status)) &&
                    replaceDescriptor(Descriptor, StandIn);
  if (IsReplaced)
    StandIns[Count++] = {idOf(Own), idOf(Status)};
  syscall(SYS_close, StandIn);
  return IsReplaced;
}

void restoreIdentity(struct stat &Status) {
  for (unsigned I = 0; I < Count; ++I)
    if (StandIns[I].Own == idOf(Status)) {
      Status.st_dev = StandIns[I].Replaced.first;
      Status.st_ino = StandIns[I].Replaced.second;
    }
}

} // namespace __ot
