// One pass for all the workers. At each point the original waits for a free
// worker, leaves it a snapshot to make the copies, and goes on.
//
// Every process is in the leader's sandbox, which must refuse all changes to
// files. A copy stops itself before it tries one, so what the sandbox sees is
// the original's doing. A helper lends only its channel and its pipe, and is
// served by a thread of its own.
#ifndef OT_TRIAL_SHAREDPASS_H
#define OT_TRIAL_SHAREDPASS_H

#include "trial/CopyReceiver.h"

#include <condition_variable>

namespace ot {

class SharedPass {
public:
  SharedPass(Runner &Leader, const std::vector<Runner *> &Helpers,
             const protocol::RunConfig &Config, ForkQueue &Queue);

  /// The leader has prepared the job. Returns why it was stopped, if it was.
  Stop run(Job Work);

private:
  /// What the original had done when it reached a point.
  struct Offer {
    JobResult Result;
    Effects Outside;
    ProcessId Pid;
    std::string Executable;
  };

  /// In the leader's thread.
  void onOriginal(const JobResult &SoFar);
  bool stopCopies(Stop Reason, ProcessId Culprit);

  /// In the workers' threads. The first waits, and is empty once the pass is
  /// over.
  std::optional<Offer> take();
  void serve(size_t Worker);
  void serveSnapshot(size_t Worker, const Offer &Before);
  bool awaitSnapshot(size_t Worker);

  /// For a caller that sees to the processes.
  void stopJudging();
  void end();
  /// Ends it, and leaves the points that remain to other passes.
  void giveUp();

  Runner &Leader;
  const std::vector<Runner *> &Helpers;
  ForkQueue &Queue;
  std::vector<CopyReceiver> Receivers;
  /// For each copy.
  Timeouts Limits;
  /// Once it is over, no copy is judged: a signal may have ended it.
  std::atomic<bool> IsOver = false;
  std::atomic<bool> HasStoppedForking = false, IsGivenUp = false;
  /// The points that are offered or taken, and not yet done.
  std::atomic<size_t> Unfinished = 0;

  std::mutex Mutex;
  std::condition_variable Changed;
  std::optional<Offer> Offered;
  /// Whether the original waits for the snapshots to end.
  bool IsOriginalWaiting = false;
};

} // namespace ot

#endif
