// What tells a file from every other, with its time of birth.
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
  /// The end of time where the file system does not say.
  Moment Birth{INT64_MAX, 0};
};

/// Neither of these follows a symbolic link, and both set errno on failure.
/// The folder is opened only for finding names in it.
Descriptor enterFolder(int Folder, const char *Name);
bool readStatus(int Folder, const char *Name, FileStatus &Status);

/// Now, by the clock that files are stamped by.
Moment fileClock();

} // namespace ot

#endif
