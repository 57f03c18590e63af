// Runs one command at a time, within limits, and leaves nothing of it behind.
#ifndef OT_SUPERVISOR_SUPERVISOR_H
#define OT_SUPERVISOR_SUPERVISOR_H

#include "governor/Governor.h"
#include "supervisor/Output.h"
#include "supervisor/Reaper.h"

#include <functional>
#include <limits>

namespace ot {

/// No limit counts time in which the command only waited for a processor,
/// so a slow or busy machine brings it no closer to them.
struct Timeouts {
  double CpuSeconds = std::numeric_limits<double>::infinity();
  /// Time in which every thread slept.
  double IdleSeconds = std::numeric_limits<double>::infinity();
  /// Unbroken time in which every thread waited with no timeout.
  double DeadlockSeconds = std::numeric_limits<double>::infinity();
};

struct JobResult;
/// Gives the result with all that the command has written up to this call.
using ResultSoFar = std::function<const JobResult &()>;
enum class Stop;

struct Job {
  /// Unless it runs in the foreground, its output is captured.
  Launch Command;
  Timeouts Limits;
  /// Whether captured output is also shown.
  bool Echo = false;
  /// Whether the whole of the standard output is kept, up to a limit.
  bool KeepsAllOutput = false;
  /// Whether the command handles Ctrl-C itself, as in a debugger.
  bool Interactive = false;
  /// Whether a process is held to a target's share of memory.
  std::function<bool(ProcessId)> IsTarget;
  /// Gets the pipes for the output and the error output, before the start.
  std::function<void(int, int)> OnStreams;
  /// A pipe to which the command writes a byte after each part of its work, and
  /// then waits. The limits on time hold for each part.
  int NotifyDescriptor = -1;
  std::function<void(const ResultSoFar &)> OnNotify;
  /// Ends the part at work, if there is one, to spare the rest of the command.
  /// It gets the process that is over its share of memory, or zero.
  std::function<bool(Stop, ProcessId Culprit)> StopPart;
  /// Whether a part that has had that much CPU time is to stop short of the
  /// limit.
  std::function<bool(double Seconds)> IsOverdue;
  /// Whether other threads are looking after parts of it. The limits on time
  /// are then theirs to keep.
  std::function<bool()> IsBeingServed;
  /// For a command that is stuck.
  std::function<void(Stop)> BeforeKilling;
};

enum class Stop {
  /// It ended by itself.
  None,
  Spinning,
  Blocked,
  /// For the memory of all processes together, or of one.
  Memory,
  OverShare,
  /// It was not started, as memory stayed short.
  NoRoom,
  Time,
  Interrupted,
};

const char *whyStopped(Stop Reason);
inline bool isForMemory(Stop Reason) {
  return Reason == Stop::Memory || Reason == Stop::OverShare;
}
inline bool endsAllWork(Stop Reason) { return Reason >= Stop::NoRoom; }

inline bool isHang(Stop Reason) {
  return Reason == Stop::Spinning || Reason == Stop::Blocked;
}

struct JobResult {
  Stop Stopped = Stop::None;
  Termination Ended;
  double Seconds = 0;
  Output Out, Err;
};

/// For one thread at a time.
class Supervisor {
public:
  explicit Supervisor(Governor &Limits, const Enclosure &Around = {})
      : Limits(Limits), Processes(Around) {}

  /// Waits while memory is short, and starts nothing once time is.
  JobResult run(Job Work);
  Reaper &reaper() { return Processes; }

private:
  Governor &Limits;
  Reaper Processes;
};

} // namespace ot

#endif
