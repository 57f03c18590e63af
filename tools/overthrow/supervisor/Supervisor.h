// Runs one command at a time, within limits, and leaves nothing of it behind.
#ifndef OT_SUPERVISOR_SUPERVISOR_H
#define OT_SUPERVISOR_SUPERVISOR_H

#include "supervisor/Keeper.h"
#include "supervisor/Output.h"

#include <limits>

namespace ot {

/// Neither limit counts time in which the command only waited for a processor,
/// so a slow or busy machine brings it no closer to them.
struct Patience {
  double CpuSeconds = std::numeric_limits<double>::infinity();
  /// Time in which every thread slept.
  double IdleSeconds = std::numeric_limits<double>::infinity();
};

struct Job {
  /// Unless it runs in the foreground, its output is captured.
  Launch Command;
  Patience Limits;
};

enum class Stop {
  /// It ended by itself.
  None,
  Spinning,
  Blocked,
  Interrupted,
};

struct JobResult {
  Stop Stopped = Stop::None;
  Termination Ended;
  double Seconds = 0;
  Output Out, Err;
};

/// For one thread at a time.
class Supervisor {
public:
  JobResult run(Job Work);

private:
  Keeper Processes;
};

} // namespace ot

#endif
