#include "backstop/CxxCalls.h"

// On macOS the library's imports are read-only, and on Windows it is linked in.
void __ot::interceptCxxLibrary() {}
