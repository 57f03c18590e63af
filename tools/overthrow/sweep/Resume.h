// Lets a sweep go on from the report of an unfinished one.
#ifndef OT_SWEEP_RESUME_H
#define OT_SWEEP_RESUME_H

#include "sweep/Sweep.h"

namespace ot {

/// What the report of --resume has judged in full; otherwise an empty report.
/// Fails if that was made with other options.
Report startingReport(const SweepOptions &Options);

/// Stores a hash of the command's program and of each instrumented file that it
/// ran. Fails if the checkpoint is of another build.
void identifyBuild(const SweepOptions &Options,
                   const std::vector<Log> &CleanLogs, Checkpoint &Saved);

/// Every option that bears on how a point is judged, without the command, whose
/// paths may differ between machines.
std::string describeJudging(SweepOptions Options);

} // namespace ot

#endif
