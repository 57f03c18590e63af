// Asks the threads of a run that is stuck where they are.
#ifndef OT_TRIAL_PROBES_H
#define OT_TRIAL_PROBES_H

#include "supervisor/Supervisor.h"
#include "trial/Channel.h"

namespace ot {

/// Each thread records its stack. One that spins does so many times, which
/// shows its loop. The processes have to be instrumented, or the signal kills
/// them.
void probeThreads(const std::vector<ProcessId> &Processes, Stop Reason,
                  Channel &Shared);

} // namespace ot

#endif
