#ifndef OT_SUITE_SUITESWEEP_H
#define OT_SUITE_SUITESWEEP_H

#include "sweep/Sweep.h"

namespace ot {

/// Sweeps a suite process by process, and any other command as a whole.
Report sweep(const SweepOptions &Options);

} // namespace ot

#endif
