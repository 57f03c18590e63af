// The calling thread's local arrays and structs. Needs a RecursionGuard.
#ifndef OT_BOUNDS_LOCALS_H
#define OT_BOUNDS_LOCALS_H

#include "core/Call.h"

namespace __ot {

struct Local {
  uintptr_t Start;
  size_t Size;
  /// Where its function's locals end, and an address in that function.
  uintptr_t Top, Pc;
  const char *Name;
  ot_site Declaration;
};

/// The one that starts there, or null. Its frame may be gone.
const Local *findLocal(uintptr_t Start);
/// Code that is not instrumented may have caught an exception, or a longjmp,
/// that left its frame.
bool isStillAlive(const Local &Known, Frame From);

} // namespace __ot

#endif
