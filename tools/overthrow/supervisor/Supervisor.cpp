#include "supervisor/Supervisor.h"

#include "supervisor/Interrupts.h"
#include "supervisor/ProcessTree.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Text.h"

#include <optional>
#include <poll.h>

namespace ot {
namespace {

constexpr double TickSeconds = 0.05;

class Vigil {
public:
  Vigil(Keeper &Processes, Job Work)
      : Processes(Processes), Work(std::move(Work)) {}

  JobResult keep() {
    start();
    for (bool Ended = false; !Ended;) {
      pollfd Events[] = {{Processes.descriptor(), POLLIN, 0},
                         {Out.get(), POLLIN, 0},
                         {Err.get(), POLLIN, 0},
                         {Heeded ? -1 : interruptDescriptor(), POLLIN, 0}};
      poll(Events, std::size(Events), TickSeconds * 1000);
      Ended = Events[0].revents;
      if ((Ended || Events[1].revents) &&
          !Result.Out.drain(Out.get(), Work.Echo ? STDOUT_FILENO : -1))
        Out.reset();
      if ((Ended || Events[2].revents) &&
          !Result.Err.drain(Err.get(), Work.Echo ? STDERR_FILENO : -1))
        Err.reset();
      heedInterrupts();
      if (!Ended && SinceTick.seconds() >= TickSeconds)
        tick();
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
    Processes.start(Work.Command);
    Out = std::move(ToOut.Reader);
    Err = std::move(ToErr.Reader);
    makeNonBlocking(Out.get());
    makeNonBlocking(Err.get());
  }

  void stop(Stop Reason) {
    if (Result.Stopped == Stop::None && isHang(Reason) && Work.BeforeKilling)
      Work.BeforeKilling(descendantsOf(Processes.pid()));
    if (Result.Stopped == Stop::None)
      Result.Stopped = Reason;
    Processes.kill();
  }

  /// The user's own run gets the first signal, and may end as it likes.
  void heedInterrupts() {
    if (Heeded == interruptionCount())
      return;
    Heeded = interruptionCount();
    if (Work.Interactive && interruptedByTerminal())
      return;
    if (!Work.Command.Foreground || Heeded > 1)
      return stop(Stop::Interrupted);
    Result.Stopped = Stop::Interrupted;
    if (!interruptedByTerminal())
      Processes.signal(interruption());
  }

  void tick() {
    // More than that passes only while this process is held up too.
    double Elapsed = std::min(SinceTick.lap(), 2 * TickSeconds);
    TreeSample Sample = sampleDescendants(Processes.pid());
    if (!Sample.Working)
      Idle += Elapsed;
    bool Unmoved = std::exchange(Cpu, Sample.CpuSeconds) == Sample.CpuSeconds;
    Deadlock = Sample.Deadlocked && Unmoved ? Deadlock + Elapsed : 0;
    if (Cpu > Work.Limits.CpuSeconds)
      stop(Stop::Spinning);
    else if (Idle > Work.Limits.IdleSeconds ||
             Deadlock > Work.Limits.DeadlockSeconds)
      stop(Stop::Blocked);
  }

  Keeper &Processes;
  Job Work;
  JobResult Result;
  Descriptor Out, Err;
  Stopwatch SinceStart, SinceTick;
  double Cpu = 0, Idle = 0, Deadlock = 0;
  unsigned Heeded = 0;
};

} // namespace

JobResult Supervisor::run(Job Work) {
  std::string Program = Work.Command.Arguments.at(0);
  JobResult Result = Vigil(Processes, std::move(Work)).keep();
  if (!Result.Ended.StartError)
    return Result;
  if (!contains(Program, "/") && access(Program.c_str(), X_OK) == 0)
    fail("cannot run '{0}': it is not on the PATH; did you mean ./{0}?",
         Program);
  errno = Result.Ended.StartError;
  failWithErrno("cannot run '{}'", Program);
}

} // namespace ot
