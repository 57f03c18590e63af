// Makes points of the contexts that only error paths reach.
#ifndef OT_SWEEP_CHAINS_H
#define OT_SWEEP_CHAINS_H

#include "results/ResultTable.h"

namespace ot {

class Symbols;

/// The keys of the clean runs' contexts, in ascending order.
std::vector<uint64_t> keysOfContexts(const std::vector<Log> &CleanLogs);

/// Adds points for the table's discoveries, each behind the one chain that
/// found it, and adds their keys to `Known`.
void extendChains(const PointOptions &Options, Symbols &Names,
                  std::vector<uint64_t> &Known, ResultTable &Results);

} // namespace ot

#endif
