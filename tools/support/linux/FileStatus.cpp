#include "support/FileStatus.h"

#include <ctime>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

namespace ot {

Descriptor enterFolder(int Folder, const char *Name) {
  return Descriptor(
      openat(Folder, Name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool readStatus(int Folder, const char *Name, FileStatus &Status) {
  struct statx Told = {};
  if (statx(Folder, Name, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS | STATX_BTIME,
            &Told) != 0)
    return false;
  Status = {Told.stx_mode, makedev(Told.stx_dev_major, Told.stx_dev_minor),
            Told.stx_ino, Told.stx_nlink, Told.stx_size};
  if (Told.stx_mask & STATX_BTIME)
    Status.Birth = {Told.stx_btime.tv_sec, Told.stx_btime.tv_nsec};
  return true;
}

Moment fileClock() {
  timespec Now;
  clock_gettime(CLOCK_REALTIME_COARSE, &Now);
  return {Now.tv_sec, Now.tv_nsec};
}

} // namespace ot
