#ifndef OT_JUDGE_ERRORPATH_H
#define OT_JUDGE_ERRORPATH_H

#include "judge/Fault.h"

namespace ot {

/// How the calls that were open at the fault's failed call ended, up to the
/// fault. Empty unless they were traced, and in the process of the fault.
std::vector<PathStep> errorPathOf(Evidence &Case, const Fault &Bug);

} // namespace ot

#endif
