// Which sites a sweep reached, and what came of each.
#ifndef OT_RESULTS_SITEMAP_H
#define OT_RESULTS_SITEMAP_H

#include "points/Points.h"
#include "report/Report.h"
#include "symbols/Symbols.h"

namespace ot {

/// By the context's name.
using ContextStates = std::map<uint64_t, SiteState>;

/// Fills in the report's Sites, Reached and Unreached.
void mapSites(const std::vector<Log> &CleanLogs,
              const std::vector<NewContext> &OfErrorPaths,
              const ContextStates &States, Symbols &Names, Report &Result);

} // namespace ot

#endif
