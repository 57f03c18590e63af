#ifndef OT_SWEEP_SWEEP_H
#define OT_SWEEP_SWEEP_H

#include "report/Report.h"
#include "sweep/Options.h"

namespace ot {

Report sweep(const SweepOptions &Options);

} // namespace ot

#endif
