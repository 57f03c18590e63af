#ifndef OT_REPORT_MERGE_H
#define OT_REPORT_MERGE_H

#include "report/Report.h"

namespace ot {

/// Adds the findings from other points of the same build. Where both lists have
/// a finding, the one in `Into` still speaks for it.
void mergeFindings(std::vector<Finding> &Into,
                   const std::vector<Finding> &More);

} // namespace ot

#endif
