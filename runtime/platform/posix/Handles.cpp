#include "platform/Handles.h"

#include <climits>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace __ot {

// Datagrams, events and small writes to a pipe come whole or not at all.
bool canBeShort(int Descriptor, size_t Size, bool Writes) {
  struct stat Status;
  if (Size < 2 || fstat(Descriptor, &Status) != 0)
    return false;
  // The sweep's own pipe stands in for whatever the output would be.
  if (S_ISFIFO(Status.st_mode))
    return !Writes || Size > PIPE_BUF || Descriptor == STDOUT_FILENO;
  int Type = 0;
  socklen_t Length = sizeof Type;
  return S_ISREG(Status.st_mode) ||
         (S_ISSOCK(Status.st_mode) &&
          getsockopt(Descriptor, SOL_SOCKET, SO_TYPE, &Type, &Length) == 0 &&
          Type == SOCK_STREAM);
}

bool isWritableFile(int Descriptor) {
  struct stat Status;
  return fstat(Descriptor, &Status) == 0 && S_ISREG(Status.st_mode) &&
         (fcntl(Descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

int openForAppending(const char *Path) {
  return open(Path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

int descriptorOf(OpenFolder *Folder) {
  return dirfd(reinterpret_cast<DIR *>(Folder));
}

void closeFolder(OpenFolder *Folder) {
  closedir(reinterpret_cast<DIR *>(Folder));
}

// dlopen would upset static links.
void setLoadError() {
  [[maybe_unused]] void *None =
      dlsym(RTLD_DEFAULT, "a failure injected by Overthrow");
}

void setSystemError() {}

bool duplicatesDescriptor(int Command) {
  return Command == F_DUPFD || Command == F_DUPFD_CLOEXEC;
}

LockChange fileLockChange(Effect Call, const intptr_t *Words) {
  auto UnlocksIf = [](bool Unlocks) {
    return Unlocks ? LockChange::Unlocks : LockChange::Locks;
  };
  if (Call == Effect::Flock)
    return UnlocksIf(Words[1] & LOCK_UN);
  if (Call == Effect::Lockf && Words[1] != F_TEST)
    return UnlocksIf(Words[1] == F_ULOCK);
  if (Call == Effect::Fcntl && setsFileLock(Words[1]))
    return UnlocksIf(reinterpret_cast<struct flock *>(Words[2])->l_type ==
                     F_UNLCK);
  return LockChange::None;
}

} // namespace __ot
