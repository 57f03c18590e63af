// Many findings as text that can be read at a glance.
#ifndef OT_REPORT_OVERVIEW_H
#define OT_REPORT_OVERVIEW_H

#include "report/Report.h"

namespace ot {

/// Grouped by file, with the worst first.
std::string writeOverview(const std::vector<Finding> &Findings, bool Colour);

/// A few lines for all the faults that test code causes.
std::string writeFolded(const std::vector<Finding> &OfTests, bool Colour);

} // namespace ot

#endif
