// A pass: one run of the command in which copies of it take the failures.
#ifndef OT_TRIAL_FORKING_H
#define OT_TRIAL_FORKING_H

#include "records/Log.h"

#include <functional>

namespace ot {

struct Observation;

/// Called in one worker's thread.
struct CopyHandler {
  /// Gets each copy's run, with the place of its point. A copy that was stopped
  /// has shown nothing. Again asks for a persistent copy at the same point.
  std::function<protocol::ForkReply(size_t Index, const Observation &,
                                    protocol::Obstacle Stopped)>
      OnCopy;
  /// As in Job. A copy that is stopped for spinning is handed on as a run.
  std::function<bool(double Seconds)> IsOverdue;
};

struct ForkQueue {
  /// In ascending order. The run fills in why it refused each, if it did.
  std::vector<protocol::ForkPoint> Points;
  /// As in protocol::ChannelLayout.
  std::vector<protocol::FailureSchedule> Sequels{1};
  /// Whether a point's first copy fails persistently.
  bool StartsPersistent = false;
  /// One for each worker that takes part.
  std::vector<CopyHandler> Handlers;
  /// Set by a shared pass that had to end early, where others need not.
  bool CouldNotShare = false;
};

/// Why a point was run afresh, to follow "as".
const char *describeObstacle(protocol::Obstacle Why);

} // namespace ot

#endif
