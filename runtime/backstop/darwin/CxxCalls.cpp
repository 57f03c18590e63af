#include "backstop/CxxCalls.h"

// The library is bound to libSystem in the shared cache, which is read-only.
void __ot::interceptCxxLibrary() {}
