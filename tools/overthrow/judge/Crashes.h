// Deaths by signal: crashes, failed assertions, and giving up on purpose.
#ifndef OT_JUDGE_CRASHES_H
#define OT_JUDGE_CRASHES_H

#include "judge/Incidents.h"

namespace ot {

/// For a crash that only the exit status tells of.
Fault unrecordedCrash(Evidence &Case, int Signal);

bool isCrashSignal(int Signal);
std::string signalName(int Signal);

} // namespace ot

#endif
