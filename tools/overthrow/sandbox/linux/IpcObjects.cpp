// System V's objects outlive their process, and only their maker learns the id.
#include "sandbox/linux/Platform.h"

#include <filesystem>
#include <fmt/format.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <unistd.h>

namespace ot {

bool createIpcObject(pid_t Thread, IpcObject &Wanted) {
  std::string Folder = fmt::format("/proc/{}", Thread);
  std::error_code Gone;
  if (struct stat Owner;
      stat(Folder.c_str(), &Owner) != 0 || Owner.st_uid != geteuid() ||
      Owner.st_gid != getegid() ||
      !std::filesystem::equivalent(Folder + "/ns/ipc", "/proc/self/ns/ipc",
                                   Gone))
    return false;
  int Flags = Wanted.Flags | IPC_EXCL;
  Wanted.Id = Wanted.Kind == IpcObject::Queue ? msgget(Wanted.Key, Flags)
              : Wanted.Kind == IpcObject::Semaphores
                  ? semget(Wanted.Key, static_cast<int>(Wanted.Size), Flags)
                  : shmget(Wanted.Key, Wanted.Size, Flags);
  return Wanted.Id >= 0;
}

void removeIpcObject(const IpcObject &Made) {
  if (Made.Kind == IpcObject::Queue)
    msgctl(Made.Id, IPC_RMID, nullptr);
  else if (Made.Kind == IpcObject::Semaphores)
    semctl(Made.Id, 0, IPC_RMID);
  else
    shmctl(Made.Id, IPC_RMID, nullptr);
}

} // namespace ot
