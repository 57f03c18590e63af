// The locks, descriptors and threads that a process leaves behind.
#ifndef OT_JUDGE_RESOURCES_H
#define OT_JUDGE_RESOURCES_H

#include "judge/Leftovers.h"

namespace ot {

std::vector<Fault> judgeHeld(Evidence &Case, const Leftovers &Usual);
const char *nounFor(protocol::Resource Kind);

} // namespace ot

#endif
