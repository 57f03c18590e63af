// A file's identity (device and inode), size and time of creation.
#ifndef OT_SUPPORT_FILESTATUS_H
#define OT_SUPPORT_FILESTATUS_H

#include "support/Descriptor.h"

#include <cstdint>
#include <sys/types.h>

namespace ot {

/// Seconds and nanoseconds.
using Moment = std::pair<int64_t, int64_t>;

struct FileStatus {
  mode_t Mode = 0;
  uint64_t Device = 0, Inode = 0, Links = 0, Size = 0;
  /// The largest time if the file system does not record it.
  Moment Birth{INT64_MAX, 0};
};

/// Neither of these follows a symbolic link, and both set errno on failure.
/// The folder is opened only for finding names in it.
Descriptor enterFolder(int Folder, const char *Name);
bool readStatus(int Folder, const char *Name, FileStatus &Status);

/// The current time, from the clock that the kernel uses for timestamps.
Moment fileClock();

} // namespace ot

#endif
