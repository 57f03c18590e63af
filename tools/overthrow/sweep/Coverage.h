#ifndef OT_SWEEP_COVERAGE_H
#define OT_SWEEP_COVERAGE_H

#include "report/Report.h"
#include "symbols/Symbols.h"

namespace ot {

/// Fills in the instrumented sites, and those that the clean runs never
/// reached.
void listUnreachedSites(const std::vector<Log> &Surveys, Symbols &Names,
                        Report &Result);

} // namespace ot

#endif
