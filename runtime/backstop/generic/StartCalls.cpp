#include "backstop/StartCalls.h"

// Imports are not redirected here, so each run has the real time and bytes.
void __ot::redirectStartCalls() {}
