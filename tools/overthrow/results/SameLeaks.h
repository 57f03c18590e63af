// Finds the leaks that have different ids and are one bug, which only the
// trials together can show.
#ifndef OT_RESULTS_SAMELEAKS_H
#define OT_RESULTS_SAMELEAKS_H

#include "results/ResultTable.h"

namespace ot {

/// Gives such findings the same root.
void linkSameLeaks(const ResultTable &Results, std::vector<Finding> &Findings);

} // namespace ot

#endif
