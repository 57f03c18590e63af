#include "backstop/CxxCalls.h"

// The library's imports are read-only.
void __ot::interceptCxxLibrary() {}
