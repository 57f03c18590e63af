// What /proc says of the processes that a held call concerns.
#include "overthrow/protocol.h"
#include "sandbox/linux/Platform.h"
#include "support/Clock.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Text.h"
#include "support/posix/Calls.h"

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fmt/format.h>
#include <netdb.h>
#include <set>
#include <sys/syscall.h>

namespace fs = std::filesystem;

namespace ot {

static std::string statusText(pid_t Thread) {
  return readFile(fmt::format("/proc/{}/status", Thread)).value_or("");
}

static std::string linkOf(const std::string &Path) {
  std::error_code Gone;
  return fs::read_symlink(Path, Gone);
}

static std::vector<fs::path> descriptorsOf(pid_t Process) {
  std::vector<fs::path> All;
  std::error_code Gone;
  for (fs::directory_iterator Each(fmt::format("/proc/{}/fd", Process), Gone),
       End;
       Each != End; Each.increment(Gone))
    All.push_back(Each->path());
  return All;
}

pid_t processOf(pid_t Thread) {
  return labelledNumber(statusText(Thread), "Tgid:").value_or(Thread);
}

bool reachesOutside(pid_t Root, pid_t Sender, pid_t Target) {
  // The command has a session of its own, so its groups hold no other process.
  // Nor can a signal leave a PID namespace that the command has made.
  if (!Target || Target == Sender ||
      linkOf(fmt::format("/proc/{}/ns/pid", Sender)) !=
          linkOf("/proc/self/ns/pid"))
    return false;
  if (Target == -1)
    return true;
  if (kill(Target, 0) != 0 && errno == ESRCH)
    return false;
  if (Target < 0) {
    std::vector<pid_t> Family = descendantsOf(Root);
    return std::none_of(Family.begin(), Family.end(),
                        [&](pid_t Each) { return getpgid(Each) == -Target; });
  }
  pid_t Ancestor = Target;
  do
    Ancestor = labelledNumber(statusText(Ancestor), "PPid:").value_or(0);
  while (Ancestor && Ancestor != Root);
  // It may have ended meanwhile.
  return !Ancestor && (kill(Target, 0) == 0 || errno != ESRCH);
}

/// Only a local address can be bound.
static bool isLocal(std::string Host) {
  if (Host[0] == '[')
    Host = Host.substr(1, Host.size() - 2);
  addrinfo Hints = {}, *Found = nullptr;
  Hints.ai_flags = AI_NUMERICHOST;
  if (getaddrinfo(Host.c_str(), nullptr, &Hints, &Found) != 0)
    return false;
  Descriptor Socket(socket(Found->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  bool IsBound = bind(Socket.get(), Found->ai_addr, Found->ai_addrlen) == 0;
  freeaddrinfo(Found);
  return IsBound;
}

bool isCommandsPort(pid_t Root, const std::string &Address, bool IsKnownPort) {
  size_t Colon = Address.rfind(':');
  if (!isLocal(Address.substr(0, Colon)))
    return false;
  if (IsKnownPort)
    return true;
  // The kernel may have chosen the port, which only its tables tell.
  std::set<std::string> Sockets;
  for (pid_t Each : descendantsOf(Root))
    for (const fs::path &Open : descriptorsOf(Each))
      Sockets.insert(linkOf(Open));
  for (const char *Name : {"udp", "udp6", "tcp", "tcp6"}) {
    std::string Table =
        readFile(fmt::format("/proc/self/net/{}", Name)).value_or("");
    for (std::string_view Line : split(Table, '\n'))
      if (unsigned long Port, Inode;
          sscanf(std::string(Line).c_str(),
                 "%*s %*[^:]:%lx %*s %*s %*s %*s %*s %*s %*s %lu", &Port,
                 &Inode) == 2 &&
          Port == parseNumber(Address.substr(Colon + 1)) &&
          Sockets.count(fmt::format("socket:[{}]", Inode)))
        return true;
  }
  return false;
}

void awaitEndOfCall(pid_t Thread) {
  // Nothing says when a call ends. But a call on a file never sleeps
  // interruptibly, and does not compute for long.
  constexpr uint64_t MaxNanoseconds = 2000000;
  constexpr double MaxSeconds = 5;
  auto Runtime = [&] {
    return strtoull(readFile(fmt::format("/proc/{}/schedstat", Thread))
                        .value_or("")
                        .c_str(),
                    nullptr, 10);
  };
  std::optional<uint64_t> Start;
  for (Stopwatch Waiting;; usleep(50)) {
    std::string Status = statusText(Thread);
    bool Runs = contains(Status, "\nState:\tR");
    // A parent that waits in vfork shows as waiting for the disk.
    if (!Runs &&
        (!contains(Status, "\nState:\tD") || !childrenOf(Thread).empty()))
      return;
    if (!Start)
      Start = Runtime();
    if (Runtime() - *Start > MaxNanoseconds ||
        Waiting.seconds() > (*Start ? MaxSeconds : 0.05))
      return;
  }
}

bool holdsOpen(pid_t Process, const struct stat &File) {
  std::vector<fs::path> Held = descriptorsOf(Process);
  Held.emplace_back(fmt::format("/proc/{}/cwd", Process));
  for (const fs::path &Each : Held)
    if (struct stat Open; stat(Each.c_str(), &Open) == 0 &&
                          Open.st_ino == File.st_ino &&
                          Open.st_dev == File.st_dev)
      return true;
  return contains(readFile(fmt::format("/proc/{}/maps", Process)).value_or(""),
                  fmt::format(" {} ", File.st_ino));
}

bool handlesProbes(pid_t Thread) {
  std::string Status = statusText(Thread);
  size_t At = Status.find("SigCgt:");
  return At != std::string::npos &&
         strtoull(&Status[At + strlen("SigCgt:")], nullptr, 16) >>
                 (__ot::protocol::ProbeSignal - 1) &
             1;
}

void requestStack(pid_t Thread, uint64_t Step) {
  siginfo_t Info = {};
  Info.si_code = SI_QUEUE;
  Info.si_value.sival_int = Step;
  syscall(SYS_rt_tgsigqueueinfo, processOf(Thread), Thread,
          __ot::protocol::ProbeSignal, &Info);
}

} // namespace ot
