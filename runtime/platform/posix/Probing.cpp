#include "platform/Probing.h"

bool __ot::mayBeComTable(uintptr_t) { return false; }
