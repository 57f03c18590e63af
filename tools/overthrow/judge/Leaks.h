// The blocks that a process leaves behind.
#ifndef OT_JUDGE_LEAKS_H
#define OT_JUDGE_LEAKS_H

#include "judge/Leftovers.h"

namespace ot {

std::vector<Fault> judgeLeaks(Evidence &Case, const Leftovers &Usual);
/// These are not faults, and are shown only on request.
std::vector<Fault> judgeReachable(Evidence &Case, const Leftovers &Usual);

} // namespace ot

#endif
