// For systems on which the sanitizers are not listened to.
#include "checks/Sanitizers.h"

namespace __ot {

void relaySanitizerReports() {}
bool findFakeFrame(void *, void **, void **) { return false; }

} // namespace __ot
