#include "platform/linux/CopyFiles.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace __ot {

using protocol::Obstacle;

static bool Private[1024];

bool isStateless(const struct stat &Status) {
  return S_ISCHR(Status.st_mode) && major(Status.st_rdev) == 1;
}

bool isOnDisk(const struct stat &Status) {
  return S_ISREG(Status.st_mode) || S_ISDIR(Status.st_mode);
}

bool isPrivate(unsigned Descriptor) {
  return Descriptor < sizeof Private && Private[Descriptor];
}

void forgetPrivateDescriptors() { memset(Private, 0, sizeof Private); }

long markPrivate(long Descriptor, bool IsPrivate) {
  if (static_cast<unsigned long>(Descriptor) < sizeof Private)
    Private[Descriptor] = IsPrivate;
  return Descriptor;
}

static long offsetOf(long Descriptor) {
  return syscall(SYS_lseek, Descriptor, 0L, SEEK_CUR);
}

/// Whether one was made from the other by dup. The original waits meanwhile.
static bool sharesOffset(long Descriptor, long Other, const struct stat &File) {
  struct stat Status;
  long Offset = offsetOf(Descriptor);
  if (syscall(SYS_fstat, Other, &Status) != 0 || Status.st_ino != File.st_ino ||
      Status.st_dev != File.st_dev || offsetOf(Other) != Offset)
    return false;
  syscall(SYS_lseek, Descriptor, Offset ? 0L : 1L, SEEK_SET);
  bool Follows = offsetOf(Other) != Offset;
  syscall(SYS_lseek, Descriptor, Offset, SEEK_SET);
  return Follows;
}

bool visitDescriptors(FunctionRef<bool(long Descriptor)> Visit) {
  // Where a directory entry has its length and its name.
  constexpr size_t LengthAt = 16, NameAt = 19;
  alignas(8) char Entries[512];
  uint16_t Length;
  long Folder = syscall(SYS_openat, AT_FDCWD, "/proc/self/fd", O_RDONLY);
  bool GoesOn = Folder >= 0;
  for (long Size; GoesOn && (Size = syscall(SYS_getdents64, Folder, Entries,
                                            sizeof Entries)) > 0;)
    for (long At = 0; GoesOn && At < Size; At += Length) {
      memcpy(&Length, Entries + At + LengthAt, sizeof Length);
      const char *Name = Entries + At + NameAt;
      long Each = strtol(Name, nullptr, 10);
      GoesOn = *Name == '.' || Each == Folder || Visit(Each);
    }
  syscall(SYS_close, Folder);
  return GoesOn;
}

bool replaceDescriptor(long Descriptor, long With) {
  long Inherit = syscall(SYS_fcntl, Descriptor, F_GETFD) ? O_CLOEXEC : 0;
  return Descriptor < static_cast<long>(sizeof Private) &&
         syscall(SYS_dup3, With, Descriptor, Inherit) >= 0;
}

static bool replaceWithTwins(long Descriptor, long With,
                             const struct stat &File) {
  auto Replace = [&](long Each) {
    return replaceDescriptor(Each, With) && (Private[Each] = true);
  };
  return visitDescriptors([&](long Other) {
           return Other == Descriptor || Other == With ||
                  !sharesOffset(Descriptor, Other, File) || Replace(Other);
         }) &&
         Replace(Descriptor);
}

Obstacle reopen(unsigned Descriptor, const struct stat &Status) {
  char Path[40];
  snprintf(Path, sizeof Path, "/proc/self/fd/%u", Descriptor);
  long Flags = syscall(SYS_fcntl, Descriptor, F_GETFL) & ~O_NOFOLLOW;
  bool Writes = (Flags & O_ACCMODE) != O_RDONLY;
  if (Writes)
    requireWaitingOriginal();
  // The sandbox knows files by their names.
  long Again = Writes && !Status.st_nlink
                   ? -1
                   : syscall(SYS_openat, AT_FDCWD, Path, Flags);
  if (syscall(SYS_lseek, Again, offsetOf(Descriptor), SEEK_SET) < 0)
    return Writes ? Obstacle::Writes : Obstacle::ReadsShared;
  bool IsReplaced = replaceWithTwins(Descriptor, Again, Status);
  syscall(SYS_close, Again);
  return IsReplaced ? Obstacle::None : Obstacle::ReadsShared;
}

bool makePrivate(unsigned Descriptor, bool IsNeeded) {
  struct stat Status;
  if (isPrivate(Descriptor))
    return true;
  if (syscall(SYS_fstat, Descriptor, &Status) != 0 || isStateless(Status) ||
      (!IsNeeded && !isOnDisk(Status)))
    return false;
  if (Obstacle Why =
          isOnDisk(Status) ? reopen(Descriptor, Status) : Obstacle::ReadsShared;
      Why != Obstacle::None)
    stopCopy(Why);
  return true;
}

} // namespace __ot
