// Decides which trials run, on which engine and on which worker.
#ifndef OT_SWEEP_SCHEDULER_H
#define OT_SWEEP_SCHEDULER_H

#include "execution/TrialExecutor.h"
#include "results/ResultTable.h"
#include "sweep/Sweep.h"

namespace ot {

class Progress;

/// The point's next trial after those so far; empty once it needs no more.
std::optional<protocol::RunConfig> nextTrial(const protocol::RunConfig &Clean,
                                             Failures Modes,
                                             const SelectedPoint &Target,
                                             const std::vector<Trial> &SoFar);

/// What the point's next trial may show again, as for Judge::judgeTrial.
const Verdict *earlierFaults(const PointResult &Point,
                             const std::vector<Trial> &SoFar);

/// Gets the results so far, now and then.
using Checkpointer = std::function<void(const ResultTable &)>;

/// Tries the points, and confirms each finding in a fresh process.
ResultTable tryPoints(const SweepOptions &Options, TrialExecutor &Executor,
                      const std::vector<SelectedPoint> &Points, Progress &Line,
                      const Checkpointer &Save);

} // namespace ot

#endif
