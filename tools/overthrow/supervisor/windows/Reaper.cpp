#include "supervisor/Reaper.h"

#include "support/Clock.h"
#include "support/windows/Snapshot.h"
#include "support/windows/Win32.h"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

namespace ot {

struct Reaper::State {
  /// Runs in a thread of its own, from the command's start to its end.
  void watch();
  void noteOrphans();
  /// Adds to the result what the processes have used.
  TreeSample measure();
  HANDLE job() const { return handleOf(Job.get()); }

  Descriptor Job, First;
  /// The watcher writes a byte at the end.
  Pipe Done;
  std::thread Watcher;
  /// Zero if the command is in this process's group.
  DWORD Group = 0;
  std::atomic<double> LingerSeconds = 0;

  std::mutex Mutex;
  Termination Result;
  /// Wine keeps no account of a job, or of a process that has ended.
  std::map<ProcessId, double> CpuSeconds;
  double SampledSeconds = 0;
};

TreeSample Reaper::State::measure() {
  std::vector<ProcessState> Living = snapshotOf(membersOf(job()));
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION Account{};
  QueryInformationJobObject(job(), JobObjectBasicAccountingInformation,
                            &Account, sizeof Account, nullptr);
  std::lock_guard Guard(Mutex);
  // Nothing tells a wait with a timeout from one without.
  TreeSample Sample{0, false, /*Deadlocked=*/false};
  for (const ProcessState &Each : Living) {
    CpuSeconds[Each.Id] = std::max(CpuSeconds[Each.Id], Each.CpuSeconds);
    Result.PeakBytes = std::max(Result.PeakBytes, Each.PrivateBytes);
    Sample.Working |= Each.IsRunnable;
  }
  for (auto [Process, Seconds] : CpuSeconds)
    Sample.CpuSeconds += Seconds;
  constexpr double TicksPerSecond = 1e7;
  Result.CpuSeconds = Sample.CpuSeconds =
      std::max(Sample.CpuSeconds, (Account.TotalUserTime.QuadPart +
                                   Account.TotalKernelTime.QuadPart) /
                                      TicksPerSecond);
  return Sample;
}

void Reaper::State::noteOrphans() {
  auto Orphans = [&] {
    std::vector<ProcessId> All = membersOf(job());
    // The first process leaves the job a moment after it has ended.
    All.erase(std::remove(All.begin(), All.end(),
                          GetProcessId(handleOf(First.get()))),
              All.end());
    return All;
  };
  std::vector<ProcessId> Left = Orphans();
  Result.HadOrphans = !Left.empty();
  for (Stopwatch Lingering;
       !Left.empty() && Lingering.seconds() < LingerSeconds; Left = Orphans())
    Sleep(10);
  Result.KilledOrphans = !Left.empty();
  for (size_t I = 0; I < std::min(Left.size(), Result.KilledPrograms.size());
       ++I)
    Result.KilledPrograms[I] = std::hash<std::string>()(executableOf(Left[I]));
}

/// The status of a process that the reaper ends, as a shell gives it for
/// SIGKILL.
constexpr UINT Killed = 128 + 9;

void Reaper::State::watch() {
  constexpr DWORD LookIntervalMs = 100;
  while (WaitForSingleObject(handleOf(First.get()), LookIntervalMs) ==
         WAIT_TIMEOUT)
    measure();
  DWORD Status = 0;
  GetExitCodeProcess(handleOf(First.get()), &Status);
  Result.Status = Status;
  noteOrphans();
  for (; !membersOf(job()).empty(); Sleep(1))
    TerminateJobObject(job(), Killed);
  measure();
  writeAll(Done.Writer.get(), "!");
}

// Only a sandbox and Wine need an enclosure, and neither is to be had here.
Reaper::Reaper(const Enclosure &) : Own(std::make_unique<State>()) {}

Reaper::~Reaper() {
  if (Own->Watcher.joinable()) {
    kill();
    Own->Watcher.join();
  }
}

void Reaper::start(const Launch &Command) {
  Own->Result = {};
  Own->CpuSeconds.clear();
  Own->SampledSeconds = 0;
  Own->LingerSeconds = Command.LingerSeconds;
  // The user's own run may go on into a debugger when it crashes.
  Own->Job = makeJob(
      Command.Foreground ? 0 : JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION);
  Own->First =
      createProcess({Command.Arguments, Command.Streams,
                     Environment(Command.Variables), !Command.Foreground},
                    Own->job());
  if (!Own->First) {
    Own->Result.StartError = errno;
    writeAll(Own->Done.Writer.get(), "!");
    return;
  }
  Own->Group =
      Command.Foreground ? 0 : GetProcessId(handleOf(Own->First.get()));
  Own->Watcher = std::thread([this] { Own->watch(); });
}

// Ctrl-Break is the one signal, and it goes to a whole group. In this process's
// own it would reach the shell too, so the user's run gets only the time.
void Reaper::signal(int Number) {
  Own->LingerSeconds = std::max<double>(Own->LingerSeconds, SecondsToSave);
  if (Number && Own->Group)
    GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, Own->Group);
}

void Reaper::kill() {
  Own->LingerSeconds = 0;
  // The watcher ends the rest, once it has seen who they are.
  TerminateProcess(handleOf(Own->First.get()), Killed);
}

int Reaper::descriptor() const { return Own->Done.Reader.get(); }

Termination Reaper::finish() {
  char Byte;
  readAll(descriptor(), &Byte, 1);
  if (Own->Watcher.joinable())
    Own->Watcher.join();
  return Own->Result;
}

ProcessId Reaper::pid() const { return ownProcessId(); }
std::vector<ProcessId> Reaper::processes() const {
  return membersOf(Own->job());
}

TreeSample Reaper::sample(ProcessId) {
  TreeSample Sample = Own->measure();
  Sample.Working |=
      std::exchange(Own->SampledSeconds, Sample.CpuSeconds) < Sample.CpuSeconds;
  return Sample;
}

// NOLINTBEGIN(readability-identifier-naming): in ntdll.dll, but in no header
extern "C" LONG WINAPI NtSuspendProcess(HANDLE);
extern "C" LONG WINAPI NtResumeProcess(HANDLE);
// NOLINTEND(readability-identifier-naming)

bool Reaper::control(Action What, ProcessId Only) {
  bool Any = false;
  for (ProcessId Each : Only ? std::vector{Only} : processes()) {
    Descriptor Process = adopt(OpenProcess(
        PROCESS_TERMINATE | PROCESS_SUSPEND_RESUME | PROCESS_QUERY_INFORMATION,
        FALSE, Each));
    HANDLE Handle = handleOf(Process.get());
    // The handle pins the process, and its job shows that it is the right one.
    if (BOOL IsOurs = FALSE;
        !Process || !IsProcessInJob(Handle, Own->job(), &IsOurs) || !IsOurs)
      continue;
    What == Kill    ? TerminateProcess(Handle, Killed)
    : What == Pause ? NtSuspendProcess(Handle)
                    : NtResumeProcess(Handle);
    Any = true;
  }
  return Any;
}

} // namespace ot
