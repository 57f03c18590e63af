// Tries points by forking, and says which are left for fresh processes.
#ifndef OT_SWEEP_FORKENGINE_H
#define OT_SWEEP_FORKENGINE_H

#include "sweep/Bench.h"

namespace ot {

/// Why nothing of this sweep can be forked, or is worth it; else empty.
std::string whyNotFork(const SweepOptions &Options, const Bench &Trials,
                       size_t Points);

/// One worker's share of the points, in one run of the command.
class ForkEngine {
public:
  /// Takes a point's trials, by the point's place in the sweep.
  using Taker = std::function<void(size_t Place, const std::vector<Tried> &)>;

  ForkEngine(const SweepOptions &Options, Bench &Trials, Taker Take)
      : Options(Options), Trials(Trials), Take(std::move(Take)) {}

  /// Returns why the run was stopped, if it was.
  Stop run(Runner &On, const std::vector<protocol::Point> &Points,
           std::vector<size_t> Share);

  /// The places of the points that it did not judge, and why not.
  const std::vector<std::pair<size_t, const char *>> &leftOver() const {
    return Left;
  }

private:
  protocol::ForkReply onCopy(size_t Index, const Observation &Run,
                             protocol::Obstacle Stopped);
  bool stillPays() const;

  const SweepOptions &Options;
  Bench &Trials;
  Taker Take;

  std::vector<size_t> Places;
  /// For each point that got a copy: what stopped it, or None once it is
  /// judged.
  std::vector<std::optional<protocol::Obstacle>> Fates;
  std::vector<Tried> Current;
  std::vector<std::pair<size_t, const char *>> Left;
  Stopwatch SinceCopy;
  double Spent = 0;
  size_t Judged = 0, Wasted = 0;
  bool GaveUp = false;
};

} // namespace ot

#endif
