// Which of the clean run's points a sweep is to try.
#ifndef OT_SWEEP_SELECTION_H
#define OT_SWEEP_SELECTION_H

#include "sweep/Bench.h"
#include "sweep/Ledger.h"

namespace ot {

struct Selection {
  std::vector<protocol::Point> Points;
  /// Each one's place in the whole sweep, from 1, before it was split or
  /// resumed.
  std::vector<uint64_t> Orders;
};

/// Applies the filters and the shard, and leaves out what is judged already.
Selection selectPoints(const SweepOptions &Options, Bench &Trials,
                       Ledger &Account);

} // namespace ot

#endif
