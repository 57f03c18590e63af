#include "platform/linux/Emulation.h"

#include "support/Errno.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

static long readLink(const char *Link, char *Target, size_t Room) {
  return syscall(SYS_readlinkat, AT_FDCWD, Link, Target, Room);
}

bool isEmulated() {
  enum Verdict : char { Unknown, Native, Emulated };
  static std::atomic<Verdict> Known;
  if (Known == Unknown) {
    ErrnoSaver SavedErrno;
    // qemu fakes the first link to name the program, but not the second.
    char Claimed[256] = {}, Actual[256] = {};
    bool Differ =
        readLink("/proc/self/exe", Claimed, sizeof Claimed) > 0 &&
        readLink("/proc/thread-self/exe", Actual, sizeof Actual) > 0 &&
        memcmp(Claimed, Actual, sizeof Actual) != 0;
    Known = Differ ? Emulated : Native;
  }
  return Known == Emulated;
}

bool findHostPath(const char *Path, char (&OnHost)[PATH_MAX]) {
  if (Path[0] != '/' || !isEmulated())
    return false;
  long File = syscall(SYS_openat, AT_FDCWD, Path, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return false;
  char Link[40];
  snprintf(Link, sizeof Link, "/proc/self/fd/%ld", File);
  long Length = readLink(Link, OnHost, sizeof OnHost);
  syscall(SYS_close, File);
  const char *Name = strrchr(Path, '/');
  if (Length <= 0 || Length + strlen(Name) >= sizeof OnHost)
    return false;
  auto *Slash = static_cast<char *>(memrchr(OnHost, '/', Length));
  if (!Slash)
    return false;
  memcpy(Slash, Name, strlen(Name) + 1);
  return access(OnHost, R_OK) == 0;
}

} // namespace __ot
