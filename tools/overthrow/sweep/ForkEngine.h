// Tries points on copies of one run of the command, and leaves the rest to
// fresh processes.
#ifndef OT_SWEEP_FORKENGINE_H
#define OT_SWEEP_FORKENGINE_H

#include "sweep/Scheduler.h"

namespace ot {

/// Why none of that many points can be forked, or is worth it.
std::optional<NoFork> whyNotFork(const SweepOptions &Options,
                                 const CleanRuns &Clean, size_t Points);

/// Whether one pass for all the workers is sound for that many points, and
/// cheaper than one for each.
bool shouldSharePass(const CleanRuns &Clean, size_t Points);

/// One pass, and its share of the points.
class ForkEngine {
public:
  using Recorder =
      std::function<void(size_t Index, const std::vector<Trial> &)>;

  ForkEngine(const SweepOptions &Options, TrialExecutor &Executor,
             const protocol::RunConfig &Base, std::vector<PointResult> &Points,
             Recorder Record)
      : Options(Options), Executor(Executor), Base(Base), Points(Points),
        Record(std::move(Record)) {}

  /// Records the trials of each point in the share, or sets its reason to be
  /// rerun. Returns why the run was stopped, if it was. The chains agree in
  /// their first `Prefix` points, which the run itself fails.
  Stop run(size_t Worker, std::vector<size_t> Indexes, uint32_t Prefix);
  /// Then the points that the pass did not get to have neither.
  bool couldNotShare() const { return Queue.CouldNotShare; }

private:
  /// What a worker knows of its own copies.
  struct WorkerState {
    /// So far, of the point that is being forked.
    std::vector<Trial> Trials;
    bool IsStoppedEarly = false;
    /// After an early stop in vain, copies get the usual time until one hangs.
    bool IsPatient = false;
  };

  void fillQueue(uint32_t Prefix);
  CopyHandler handlerFor(WorkerState &Own);
  protocol::ForkReply onCopy(WorkerState &Own, size_t Index,
                             const Observation &Run,
                             protocol::Obstacle Stopped);
  bool stillPays() const;

  const SweepOptions &Options;
  TrialExecutor &Executor;
  const protocol::RunConfig &Base;
  std::vector<PointResult> &Points;
  Recorder Record;

  std::vector<size_t> Share;
  ForkQueue Queue;
  /// Guards the rest, and the share's points.
  std::mutex Mutex;
  double WastedSeconds = 0;
  size_t JudgedPoints = 0, JudgedCopies = 0, WastedCopies = 0;
  /// Why no more copies are made.
  std::optional<RerunReason> Abandoned;
};

} // namespace ot

#endif
