// Joins the results of several sweeps, or of the parts of one.
#ifndef OT_REPORT_MERGE_H
#define OT_REPORT_MERGE_H

#include "report/Report.h"

#include <tuple>

namespace ot {

/// Findings with the same id become one, which shows the earliest trial.
void mergeFindings(std::vector<Finding> &Into,
                   const std::vector<Finding> &More);

/// Folds the findings that have one root into the one that shows it best. That
/// is for the reader: merging, baselines and suppressions go by the whole list.
void foldSymptoms(std::vector<Finding> &Findings);
void unfoldSymptoms(std::vector<Finding> &Findings);

/// By place alone: a template has one site, however many instances it has.
using SitePlace = std::tuple<std::string, unsigned, unsigned, std::string>;
SitePlace placeOf(const Frame &Site);

void mergeSites(std::vector<ReachedSite> &Into,
                const std::vector<ReachedSite> &More);

enum class Relation { SameSweep, OtherSweep };

/// Adds all of `More` but its checkpoint and its shards.
void mergeReport(Report &Into, Report More, Relation How);

/// Makes one report of stored ones, and sees that no shard is missing.
struct StoredReport {
  std::string Path;
  Report Contents;
};

/// Fails on shards that do not belong together.
Report joinReports(std::vector<StoredReport> Parts);

} // namespace ot

#endif
