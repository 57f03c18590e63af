// Makes one report of stored ones, and sees that no shard is missing.
#ifndef OT_REPORT_JOINING_H
#define OT_REPORT_JOINING_H

#include "report/Report.h"

namespace ot {

struct StoredReport {
  std::string Path;
  Report Contents;
};

/// Fails on shards that do not belong together.
Report joinReports(std::vector<StoredReport> Parts);

} // namespace ot

#endif
