#ifndef OT_EXECUTION_TRIAL_H
#define OT_EXECUTION_TRIAL_H

#include "judge/Judge.h"
#include "points/Points.h"

namespace ot {

/// One run with a failure, and the verdict on it.
struct Trial {
  protocol::RunConfig Config;
  Stop Stopped = Stop::None;
  Verdict Judgement;
  /// Whether it met another point after its own.
  bool MetLaterPoint = false;
  int Status = 0;
  /// Whether the sandbox ended it.
  bool WasRefused = false;
  /// Those that no run had reached.
  std::vector<NewContext> Found = {};
};

inline protocol::RunConfig trialConfig(protocol::RunConfig Clean,
                                       const protocol::FailureSchedule &Chain,
                                       bool Persistent) {
  Clean.Kind = protocol::Mode::Trial;
  Clean.Schedule = Chain;
  Clean.Persistent = Persistent;
  return Clean;
}

} // namespace ot

#endif
