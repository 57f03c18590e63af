// Plans in LFI's XML.
#ifndef OT_PLAN_XMLPLAN_H
#define OT_PLAN_XMLPLAN_H

#include "plan/Plan.h"

namespace ot {

/// Fails with "FILE:LINE: ...". Classes, their arguments and the functions'
/// names are left for the runtime to check.
Plan readPlan(const std::string &Path);

} // namespace ot

#endif
