// What runs in a reaper.
#include "supervisor/Interrupts.h"
#include "supervisor/Reaper.h"

#include "supervisor/posix/Messages.h"
#include "support/Clock.h"
#include "support/ProcessTree.h"
#include "support/System.h"
#include "support/posix/Calls.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace ot {
namespace {

class ReaperProcess {
public:
  explicit ReaperProcess(int Socket) : Socket(Socket) {

    adoptOrphans();
    nameProcess("ot-keeper");
    // Out of reach of what is sent to the supervisor's whole group.
    setpgid(0, 0);
    sigset_t All;
    sigfillset(&All);
    sigprocmask(SIG_SETMASK, &All, &FirstMask);
    restoreSignalActions();
    // A shell has its background jobs ignore it, but the governor sends it.
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGCHLD, [](int) {});
  }

  void serve() {
    sigset_t Waiting;
    sigfillset(&Waiting);
    sigdelset(&Waiting, SIGCHLD);
    for (;;) {
      timespec Left = timeToLinger();
      if (awaitInput(Socket, isLingering() ? &Left : nullptr, Waiting) &&
          !handleRequest())
        return endDescendants();
      bool AnyAlive = reapEnded();
      if (!isLingering())
        continue;
      Result->HadOrphans |= AnyAlive;
      if (AnyAlive && SinceFirstEnded.seconds() < LingerSeconds)
        continue;
      killCommand();
      sendMessage(Socket, &*Result, sizeof *Result);
      Result.reset();
    }
  }

private:
  bool isLingering() const { return Result && !First; }

  timespec timeToLinger() const {
    double Left =
        std::clamp(LingerSeconds - SinceFirstEnded.seconds(), 0.0, 3600.0);
    auto Whole = static_cast<time_t>(Left);
    return {Whole, static_cast<long>((Left - Whole) * 1e9)};
  }

  void killCommand() {
    if (reapEnded() && isLingering()) {
      Result->HadOrphans = Result->KilledOrphans = true;
      std::vector<pid_t> Orphans = descendantsOf(getpid());
      for (size_t I = 0;
           I < std::min(Orphans.size(), Result->KilledPrograms.size()); ++I)
        Result->KilledPrograms[I] =
            std::hash<std::string>()(executableOf(Orphans[I]));
    }
    LingerSeconds = 0;
    endDescendants();
  }

  /// Returns false once the supervisor has gone.
  bool handleRequest() {
    Request Message{};
    std::vector<Descriptor> Streams;
    if (!receiveMessage(Socket, &Message, sizeof Message, Streams))
      return false;
    if (Message.What == Request::Kill)
      killCommand();
    if (Message.What == Request::Signal && Result) {
      LingerSeconds = std::max(LingerSeconds, SecondsToSave);
      signalDescendants(getpid(), Message.SignalNumber);
    }
    if (Message.What != Request::Start)
      return true;

    std::string Text(Message.TextSize, '\0');
    if (!readAll(Socket, Text.data(), Text.size()))
      return false;
    std::vector<char *> Strings;
    for (size_t At = 0; At < Text.size(); At += strlen(&Text[At]) + 1)
      Strings.push_back(&Text[At]);
    Strings.insert(Strings.begin() + Message.ArgumentCount, nullptr);
    Strings.push_back(nullptr);
    start(Message, Strings.data(), Streams);
    return true;
  }

  void start(const Request &Message, char **Strings,
             const std::vector<Descriptor> &Streams) {
    Result.emplace();
    LingerSeconds = Message.LingerSeconds;

    if (StartError == MAP_FAILED) {
      Result->StartError = ENOMEM;
      return;
    }
    *StartError = 0;
    // NOLINTNEXTLINE(bugprone-unsafe-functions)
    pid_t Child = vfork();
    if (Child == 0)
      becomeCommand(Message, Strings, Streams);
    if (Child < 0)
      Result->StartError = errno;
    First = std::max(Child, 0);
  }

  [[noreturn]] void becomeCommand(const Request &Message, char **Strings,
                                  const std::vector<Descriptor> &Streams) {

    for (size_t Number = 0; Number < Streams.size(); ++Number)
      dup2(Streams[Number].get(), Number);
    if (Message.Foreground) {
      setpgid(0, SupervisorGroup);
    } else {
      // With no terminal, and a group of its own for kill(0, ...) to reach.
      setsid();
      // Only a limit of one byte also stops dumps that go to a program.
      rlimit NoCore{1, 1};
      setrlimit(RLIMIT_CORE, &NoCore);
    }
    if (Message.InheritedMark)
      setInheritedMark(Message.InheritedMark);
    if (Message.FixesAddresses)
      fixAddresses();
    dieWithParent();
    sigprocmask(SIG_SETMASK, &FirstMask, nullptr);
    execute(Strings, Strings + Message.ArgumentCount + 1);

    *StartError = errno;
    _exit(127);
  }

  pid_t reap(int Options) {
    int Status = 0;
    rusage Used{};
    pid_t Child = awaitAnyChild(Status, Options, Used);
    if (Child <= 0 || !Result)
      return Child;
    for (timeval Time : {Used.ru_utime, Used.ru_stime})
      Result->CpuSeconds += Time.tv_sec + Time.tv_usec / 1e6;
    Result->PeakBytes =
        std::max<uint64_t>(Result->PeakBytes, peakBytes(Used.ru_maxrss));
    if (Child == First) {
      Result->Status = Status;
      Result->StartError = *StartError;
      endUnadopted(First);
      First = 0;
      SinceFirstEnded = {};
    }
    return Child;
  }

  /// Returns whether any child still lives.
  bool reapEnded() {
    pid_t Child;
    while ((Child = reap(WNOHANG)) > 0) {
    }
    return Child == 0;
  }

  /// Only children are signalled, as their ids cannot pass to another process
  /// before they are waited for. Their own children then take their place.
  void endDescendants() {
    for (pid_t Child; (Child = reap(WNOHANG)) >= 0;) {
      if (Child > 0)
        continue;
      bool Reached = false;
      for (pid_t Each : childrenOf(getpid()))
        Reached |= kill(Each, SIGKILL) == 0;
      // What is left runs as another user.
      if (!Reached && !childrenOf(getpid()).empty())
        return;
      if (Reached)
        reap(0);
    }
  }

  int Socket;
  pid_t SupervisorGroup = getpgrp();
  sigset_t FirstMask;
  /// Set from a command's start until the supervisor has been told of its end.
  std::optional<Termination> Result;
  /// The command's first process, while it lives.
  pid_t First = 0;
  Stopwatch SinceFirstEnded;
  double LingerSeconds = 0;

  /// From the child, in shared memory since vfork is fork on some systems.
  int *StartError =
      static_cast<int *>(mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0));
};

} // namespace

void serveAsReaper(int Socket) {
  ReaperProcess(Socket).serve();
  _exit(0);
}

} // namespace ot
