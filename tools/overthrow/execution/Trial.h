#ifndef OT_EXECUTION_TRIAL_H
#define OT_EXECUTION_TRIAL_H

#include "judge/Judge.h"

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
};

inline protocol::RunConfig trialConfig(protocol::RunConfig Clean,
                                       const protocol::Point &Target,
                                       bool Persistent) {
  Clean.Kind = protocol::Mode::Trial;
  Clean.Schedule = protocol::FailureSchedule::of(Target);
  Clean.Persistent = Persistent;
  return Clean;
}

} // namespace ot

#endif
