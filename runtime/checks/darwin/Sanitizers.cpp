// The sanitizers' functions cannot be referred to without -U.
#include "checks/Sanitizers.h"

namespace __ot {

void relaySanitizerReports() {}
bool findFakeFrame(void *, void **, void **) { return false; }

} // namespace __ot
