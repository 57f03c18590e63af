#include "platform/TraceOutput.h"

#include "platform/Copying.h"
#include "support/Errno.h"

#include <climits>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

uint64_t monotonicNanoseconds() {
  timespec Now{};
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * uint64_t{1000000000} + Now.tv_nsec;
}

void writeToStandardError(std::string_view Text) {
  while (syscall(SYS_write, STDERR_FILENO, Text.data(), Text.size()) < 0 &&
         errno == EINTR) {
  }
}

/// Absolute, since the program may change its folder.
static char SharedPath[PATH_MAX];

namespace {

/// Locks on two bytes stand for writing to the file, and for having claimed it.
enum LockedByte { Writing, Claimed };

/// The file, for the one writer whose turn it is.
class LockedFile {
public:
  explicit LockedFile(int Flags)
      : File(syscall(SYS_openat, AT_FDCWD, SharedPath,
                     Flags | O_RDWR | O_CLOEXEC | O_NOCTTY, 0666)),
        IsTaken(File >= 0 && lock(F_OFD_SETLKW, F_WRLCK, Writing) >= 0) {}
  LockedFile(const LockedFile &) = delete;
  LockedFile &operator=(const LockedFile &) = delete;
  ~LockedFile() {
    if (File < 0)
      return;
    ErrnoSaver SavedErrno;
    // Closing is not enough if another thread has forked meanwhile.
    lock(F_OFD_SETLK, F_UNLCK, Writing);
    syscall(SYS_close, File);
  }

  /// Returns the kind of lock that the kernel answers with, or -1.
  int lock(int Command, short Kind, LockedByte Which) const {
    struct flock Wanted = {};
    Wanted.l_type = Kind;
    Wanted.l_start = Which;
    Wanted.l_len = 1;
    return syscall(SYS_fcntl, File, Command, &Wanted) ? -1 : Wanted.l_type;
  }

  bool write(std::string_view Text, off_t At) const {
    errno = ENOSPC;
    return syscall(SYS_pwrite64, File, Text.data(), Text.size(), At) ==
           static_cast<long>(Text.size());
  }
  bool cut(off_t Size) const { return syscall(SYS_ftruncate, File, Size) == 0; }

  /// A handler that jumped away would leave the file locked.
  SignalBlocker Blocker;
  const int File;
  const bool IsTaken;
};

} // namespace

const char *claimSharedFile(const char *Path, std::string_view Text) {
  if (getauxval(AT_SECURE))
    return "the program has more rights than its caller";
  char Folder[PATH_MAX] = "";
  if (*Path != '/' && !getcwd(Folder, sizeof Folder))
    return strerror(errno);
  if (snprintf(SharedPath, sizeof SharedPath, "%s/%s", Folder, Path) >=
      PATH_MAX)
    return strerror(ENAMETOOLONG);
  if (struct stat Status;
      stat(SharedPath, &Status) == 0 && !S_ISREG(Status.st_mode))
    return "it is not a regular file";
  LockedFile Shared(O_CREAT);
  if (!Shared.IsTaken)
    return strerror(errno);
  if (Shared.lock(F_OFD_GETLK, F_WRLCK, Claimed) == F_UNLCK &&
      !(Shared.cut(0) && Shared.write(Text, 0)))
    return strerror(errno);
  // A mapping keeps the lock for as long as the process or its forks live.
  Shared.lock(F_OFD_SETLK, F_RDLCK, Claimed);
  syscall(SYS_mmap, 0L, 1L, long{PROT_NONE}, long{MAP_PRIVATE},
          long{Shared.File}, 0L);
  return nullptr;
}

bool extendSharedFile(std::string_view Text, size_t Replaced) {
  LockedFile Shared(0);
  if (!Shared.IsTaken)
    return false;
  off_t End = lseek(Shared.File, 0, SEEK_END), At = End - Replaced;
  if (Shared.write(Text, At))
    return true;
  ErrnoSaver SavedErrno;
  Shared.cut(End);
  Text.remove_prefix(Text.size() - Replaced);
  Shared.write(Text, At);
  return false;
}

} // namespace __ot
