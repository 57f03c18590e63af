#include "support/FileStatus.h"

#include <ctime>
#include <fcntl.h>
#include <sys/stat.h>

namespace ot {

Descriptor enterFolder(int Folder, const char *Name) {
  return Descriptor(openat(Folder, Name, O_SEARCH | O_NOFOLLOW | O_CLOEXEC));
}

bool readStatus(int Folder, const char *Name, FileStatus &Status) {
  struct stat Told;
  if (fstatat(Folder, Name, &Told, AT_SYMLINK_NOFOLLOW) != 0)
    return false;
  Status = {Told.st_mode, static_cast<uint32_t>(Told.st_dev), Told.st_ino,
            Told.st_nlink, static_cast<uint64_t>(Told.st_size)};
  if (Told.st_birthtimespec.tv_sec > 0)
    Status.Birth = {Told.st_birthtimespec.tv_sec,
                    Told.st_birthtimespec.tv_nsec};
  return true;
}

Moment fileClock() {
  timespec Now;
  clock_gettime(CLOCK_REALTIME, &Now);
  return {Now.tv_sec, Now.tv_nsec};
}

} // namespace ot
