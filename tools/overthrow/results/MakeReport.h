// Computes a report from a sweep's results, and changes none of them.
#ifndef OT_RESULTS_MAKEREPORT_H
#define OT_RESULTS_MAKEREPORT_H

#include "results/ResultTable.h"
#include "results/SiteMap.h"

namespace ot {

using ReplayWriter = std::function<std::string(const protocol::RunConfig &)>;

/// `Clean` is the configuration of the clean runs.
Report makeReport(const ResultTable &Results, const protocol::RunConfig &Clean,
                  const ReplayWriter &Replay);

/// Adds the points that were judged in full.
void extendCheckpoint(Checkpoint &Saved, const ResultTable &Results);

ContextStates contextStates(const ResultTable &Results);

} // namespace ot

#endif
