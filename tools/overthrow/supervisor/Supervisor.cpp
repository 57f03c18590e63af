#include "supervisor/Supervisor.h"

#include "supervisor/HangDetector.h"
#include "supervisor/Interrupts.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Text.h"

#include <cmath>
#include <csignal>
#include <optional>

namespace ot {
namespace {

/// Looks after one command from its start to its end.
class JobMonitor {
public:
  JobMonitor(Reaper &Processes, Governor &Limits, Job Work)
      : Processes(Processes), Limits(Limits), Work(std::move(Work)) {}

  JobResult run() {
    start();
    for (bool Ended = false; !Ended;) {
      std::vector<bool> Events =
          awaitReadable({Processes.descriptor(), Out.get(), Err.get(),
                         HandledInterrupts ? -1 : interruptDescriptor(),
                         Work.NotifyDescriptor},
                        std::min(Hangs.interval(), NextLook));
      Ended = Events[0];
      if ((Ended || Events[1]) &&
          !Result.Out.drain(Out.get(), Work.Echo ? StandardOutput : -1))
        Out.reset();
      if ((Ended || Events[2]) &&
          !Result.Err.drain(Err.get(), Work.Echo ? StandardError : -1))
        Err.reset();
      if (Events[4])
        handleNotification();
      handleInterrupts();
      if (!Ended && SinceLook.seconds() >= NextLook)
        checkGovernor();
      if (!Ended && Hangs.isDue())
        checkProgress();
    }
    Result.Ended = Processes.finish();
    Result.Seconds = SinceStart.seconds();
    return std::move(Result);
  }

private:
  void start() {
    if (Work.Command.Foreground)
      return Processes.start(Work.Command);
    if (Work.KeepsAllOutput)
      Result.Out.keepWhole();
    Pipe ToOut, ToErr;
    Work.Command.Streams[1] = ToOut.Writer.get();
    Work.Command.Streams[2] = ToErr.Writer.get();
    if (Work.OnStreams)
      Work.OnStreams(ToOut.Writer.get(), ToErr.Writer.get());
    Processes.start(Work.Command);
    Out = std::move(ToOut.Reader);
    Err = std::move(ToErr.Reader);
    makeNonBlocking(Out.get());
    makeNonBlocking(Err.get());
  }

  void handleNotification() {
    char Byte;
    readAll(Work.NotifyDescriptor, &Byte, 1);
    Work.OnNotify([this]() -> const JobResult & {
      Result.Out.drain(Out.get());
      Result.Err.drain(Err.get());
      return Result;
    });
    Hangs.startPart();
  }

  bool stopPartFor(Stop Reason, ProcessId Culprit = 0) {
    return (isHang(Reason) || isForMemory(Reason)) && Work.StopPart &&
           Work.StopPart(Reason, Culprit);
  }

  void stop(Stop Reason, ProcessId Culprit = 0) {
    if (stopPartFor(Reason, Culprit))
      return;
    if (Result.Stopped == Stop::None && isHang(Reason) && Work.BeforeKilling)
      Work.BeforeKilling(Reason);
    if (Result.Stopped == Stop::None)
      Result.Stopped = Reason;
    Processes.kill();
  }

  /// The user's own run may take its time to save its work. A trial has none
  /// that is worth waiting long for.
  void askToStop(Stop Reason) {
    constexpr double Grace = 2;
    if (stopPartFor(Reason))
      return;
    if (!SinceAsked) {
      SinceAsked.emplace();
      if (Result.Stopped == Stop::None)
        Result.Stopped = Reason;
      if (Work.Command.Foreground)
        fprintf(stderr, "overthrow: %s; sending SIGINT\n", whyStopped(Reason));
      Processes.signal(SIGINT);
    } else if (!Work.Command.Foreground && SinceAsked->seconds() > Grace) {
      stop(Reason);
    }
  }

  /// The user's own run gets the first signal, and may end as it likes.
  void handleInterrupts() {
    if (HandledInterrupts == interruptionCount())
      return;
    HandledInterrupts = interruptionCount();
    if (Work.Interactive && interruptedByTerminal())
      return;
    if (!Work.Command.Foreground)
      return stop(Stop::Interrupted);
    // Programs such as timeout signal both this process and its group.
    constexpr double OneSignal = 0.25, RepeatSeconds = 2;
    double Gap = SinceInterrupt ? SinceInterrupt->seconds() : INFINITY;
    if (Gap < OneSignal)
      return;
    if (Gap < RepeatSeconds)
      return stop(Stop::Interrupted);
    SinceInterrupt.emplace();
    Result.Stopped = Stop::Interrupted;
    MustEnd |= !interruptedByTerminal();
    Processes.signal(interruptedByTerminal() ? 0 : interruption());
  }

  void checkGovernor() {
    SinceLook.lap();
    Reading Now = Limits.read();
    NextLook = Now.Seconds;
    if (MustEnd && SinceInterrupt->seconds() > SecondsToSave)
      return stop(Stop::Interrupted);
    if (Now.Memory == Pressure::Critical)
      return stop(Stop::Memory);
    if (Now.Time >=
        (Work.Command.Foreground ? Pressure::Critical : Pressure::High))
      return stop(Stop::Time);
    if (Now.Memory == Pressure::High || Now.Time == Pressure::High ||
        SinceAsked)
      return askToStop(Now.Memory == Pressure::High ? Stop::Memory
                                                    : Stop::Time);
    if (const std::optional<uint64_t> &ShareMb = Limits.budget().TargetMb;
        ShareMb && Work.IsTarget)
      capTargets(*ShareMb << 20);
  }

  /// A limit on addresses would hand the program a second failure, and no
  /// sanitizer starts under one.
  void capTargets(uint64_t Share) {
    for (ProcessId Each : Processes.processes()) {
      uint64_t Used = residentBytes(Each);
      if (Used <= Share)
        NextLook = std::min(NextLook, Governor::secondsToFill(Share - Used));
      else if (Work.IsTarget(Each))
        return stop(Stop::OverShare, Each);
    }
  }

  void checkProgress() {
    if (Work.IsBeingServed && Work.IsBeingServed())
      return Hangs.startPart();
    Stop Reason = Hangs.check(Processes.sample());
    if (Reason != Stop::Spinning && Work.IsOverdue &&
        Work.IsOverdue(Hangs.cpuSeconds()))
      stopPartFor(Stop::Spinning);
    else if (Reason != Stop::None)
      stop(Result.Out.size() + Result.Err.size() > Output::WholeSize
               ? Stop::Spinning
               : Reason);
  }

  Reaper &Processes;
  Governor &Limits;
  Job Work;
  JobResult Result;
  Descriptor Out, Err;
  HangDetector Hangs{Work.Limits};
  Stopwatch SinceStart, SinceLook;
  std::optional<Stopwatch> SinceAsked, SinceInterrupt;
  /// At a prompt, Ctrl-C from the terminal need not mean the end.
  bool MustEnd = false;
  /// Most trials end before the first check.
  double NextLook = 0.01;
  unsigned HandledInterrupts = 0;
};

} // namespace

static Stop waitForRoom(Governor &Limits) {
  // Memory that others hold may never come back.
  constexpr double MaxWaitSeconds = 3;
  for (Stopwatch Waiting;;) {
    Reading Now = Limits.read();
    if (interruption())
      return Stop::Interrupted;
    if (Now.Time != Pressure::Low)
      return Stop::Time;
    if (Now.Memory == Pressure::Low)
      return Stop::None;
    if (Waiting.seconds() > MaxWaitSeconds)
      return Stop::NoRoom;
    awaitReadable({interruptDescriptor()}, Now.Seconds);
  }
}

JobResult Supervisor::run(Job Work) {
  JobResult Result;
  if (Result.Stopped = waitForRoom(Limits); Result.Stopped != Stop::None)
    return Result;
  std::string Program = Work.Command.Arguments.at(0);
  Result = JobMonitor(Processes, Limits, std::move(Work)).run();
  if (!Result.Ended.StartError)
    return Result;
  if (!contains(Program, "/") && isExecutable(Program) &&
      findProgram(Program).empty())
    fail("cannot run '{0}': it is not on the PATH; did you mean ./{0}?",
         Program);
  errno = Result.Ended.StartError;
  failWithErrno("cannot run '{}'", Program);
}

const char *whyStopped(Stop Reason) {
  switch (Reason) {
  case Stop::Spinning:
  case Stop::Blocked:
    return "the command seemed to hang";
  case Stop::Time:
    return "the time limit was reached";
  case Stop::Memory:
    return "memory use came too near its limit";
  case Stop::NoRoom:
    return "memory use stayed too near its limit to start anything";
  case Stop::OverShare:
    return "a process used more than its share of memory, which "
           "--target-memory raises";
  case Stop::None:
  case Stop::Interrupted:
    break;
  }
  return "the run was interrupted";
}

} // namespace ot
