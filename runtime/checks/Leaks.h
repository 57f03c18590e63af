#ifndef OT_CHECKS_LEAKS_H
#define OT_CHECKS_LEAKS_H

#include "platform/ReturnTraps.h"

namespace __ot {

/// Records the unreachable blocks for the supervisor. The calling thread's
/// stack counts from `LiveStack` up, and not at all if that is zero. Returns
/// why the check could not be made, or null.
const char *recordLeaks(uintptr_t LiveStack);

/// The same for the moment at which a failure comes back to a test. It also
/// notes which blocks only the code under test can reach, for the check at the
/// end.
const char *recordLeaksAtReturn(const TrapEvent &Return);

} // namespace __ot

#endif
