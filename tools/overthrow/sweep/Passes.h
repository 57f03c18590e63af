// Divides points among passes: the runs of the command that are forked.
#ifndef OT_SWEEP_PASSES_H
#define OT_SWEEP_PASSES_H

#include "results/ResultTable.h"

namespace ot {

struct Pass {
  /// Their places in the table.
  std::vector<size_t> Points;
  /// The run itself fails this many points, with which all the chains begin,
  /// and is forked at the next.
  uint32_t Prefix = 0;
};

/// For a range of chains of one length. The largest pass comes first.
std::vector<Pass> planPasses(const std::vector<PointResult> &Points,
                             size_t Begin, size_t End);

/// Deals the pass's untried points out to that many, of about equal cost.
std::vector<Pass> splitPass(const std::vector<PointResult> &Points,
                            const Pass &Whole, size_t Count);

} // namespace ot

#endif
