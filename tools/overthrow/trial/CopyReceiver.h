// The tool's side of the copies that an original, or a snapshot of it, makes
// one after another: it stops those that are stuck, and hands each on as a run.
#ifndef OT_TRIAL_COPYRECEIVER_H
#define OT_TRIAL_COPYRECEIVER_H

#include "trial/Runner.h"

namespace ot {

/// For one thread, but for kill().
class CopyReceiver {
public:
  /// `Config` is that of the pass.
  CopyReceiver(Channel &Shared, Reaper &Processes,
               const protocol::RunConfig &Config, const ForkQueue &Queue,
               const CopyHandler &Handler)
      : Shared(Shared), Processes(Processes), Config(Config), Queue(Queue),
        Handler(Handler) {}

  /// These return false if no copy is running.
  bool stop(Stop Reason);
  /// Unless `Only` is another process.
  bool kill(ProcessId Only = 0);

  /// For a copy that has ended. `SoFar` is the original's result at the point.
  protocol::ForkReply receive(const JobResult &SoFar, Effects Outside);
  /// Takes the copy's records away, and lets its maker go on.
  void answer(protocol::ForkReply Reply);
  /// The time until now is no copy's.
  void restartClock() { SinceAnswer.lap(); }

private:
  protocol::RunConfig configOf(const protocol::ForkPoint &Entry) const;

  Channel &Shared;
  Reaper &Processes;
  protocol::RunConfig Config;
  const ForkQueue &Queue;
  const CopyHandler &Handler;
  Stopwatch SinceAnswer;
  bool HasSpun = false;
};

} // namespace ot

#endif
