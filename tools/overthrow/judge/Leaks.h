#ifndef OT_JUDGE_LEAKS_H
#define OT_JUDGE_LEAKS_H

#include "judge/Fault.h"

#include <set>

namespace ot {

/// The contexts whose blocks are lost even when nothing fails.
using UsualLeaks = std::set<uint64_t>;

std::vector<Fault> judgeLeaks(Evidence &Case, const UsualLeaks &Usual);

} // namespace ot

#endif
