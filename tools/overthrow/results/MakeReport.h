// Computes a report from a sweep's results, and changes none of them.
#ifndef OT_RESULTS_MAKEREPORT_H
#define OT_RESULTS_MAKEREPORT_H

#include "results/ResultTable.h"
#include "results/SiteMap.h"

namespace ot {

using ReplayWriter = std::function<std::string(const protocol::RunConfig &,
                                               const std::string &Selector)>;

/// Adds the results to `Result`, which has what a resumed sweep had judged.
/// `Clean` is the configuration of the clean runs.
Report makeReport(Report Result, const ResultTable &Results,
                  const protocol::RunConfig &Clean, const Verdict &CleanFaults,
                  const ReplayWriter &Replay);

ContextStates contextStates(const ResultTable &Results);

} // namespace ot

#endif
