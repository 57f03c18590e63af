#ifndef OT_CHECKS_LEAKS_H
#define OT_CHECKS_LEAKS_H

#include <cstdint>

namespace __ot {

/// Records the unreachable blocks for the supervisor. The calling thread's
/// stack counts from `LiveStack` up, and not at all if that is zero. Returns
/// why the check could not be made, or null.
const char *recordLeaks(uintptr_t LiveStack);

} // namespace __ot

#endif
