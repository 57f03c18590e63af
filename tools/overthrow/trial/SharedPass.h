// One pass for all the workers. At each point the original waits for a free
// worker, leaves it a snapshot to make the copies, and goes on.
//
// Every process is in the leader's sandbox, which must refuse all changes to
// files, since each would see the others'. A helper lends only its channel and
// its pipe, and is served by a thread of its own.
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
  struct Prefix {
    JobResult Result;
    Effects Outside;
  };

  void offer(const JobResult &SoFar);
  /// Waits for an offer. Empty once the pass is over.
  std::optional<Prefix> take();
  void serve(size_t Worker);
  /// Returns false if the pass is to end.
  bool serveSnapshot(size_t Worker, const Prefix &Before);
  bool awaitSnapshot(size_t Worker);
  bool stopCopies(Stop Reason);
  void end();

  Runner &Leader;
  const std::vector<Runner *> &Helpers;
  ForkQueue &Queue;
  std::vector<CopyReceiver> Receivers;
  /// For each copy.
  Timeouts Limits;
  /// Once it is over, no copy is judged: a signal may have ended it.
  std::atomic<bool> IsOver = false, HasStoppedForking = false,
                    HasLostSnapshot = false;
  /// The points that are offered or taken, and not yet done.
  std::atomic<size_t> Unfinished = 0;

  std::mutex Mutex;
  std::condition_variable Changed;
  std::optional<Prefix> Offered;
};

} // namespace ot

#endif
