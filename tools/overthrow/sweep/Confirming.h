// Checks that a sweep's findings are no accidents.
#ifndef OT_SWEEP_CONFIRMING_H
#define OT_SWEEP_CONFIRMING_H

#include "execution/TrialExecutor.h"
#include "results/ResultTable.h"

#include <atomic>

namespace ot {

/// The trial of each finding that has no confirmation yet runs again, in a
/// fresh process and alone.
void confirmFindings(TrialExecutor &Executor, std::atomic<Stop> &Halted,
                     ResultTable &Results);

} // namespace ot

#endif
