#ifndef OT_JUDGE_HANGS_H
#define OT_JUDGE_HANGS_H

#include "judge/Leftovers.h"

namespace ot {

/// `Case` is the process in which a call failed, which may have ended.
Fault judgeHang(Evidence &Case, const Leftovers &Usual);

} // namespace ot

#endif
