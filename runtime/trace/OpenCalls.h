// The traced calls that this thread has entered and not left. Needs a
// RecursionGuard.
#ifndef OT_TRACE_OPENCALLS_H
#define OT_TRACE_OPENCALLS_H

#include "overthrow/runtime_abi.h"

namespace __ot {

/// It points to nothing, as a library may be unloaded and blocks may be lost.
struct OpenCall {
  uintptr_t NotSp;
  uint32_t NameHash;
  /// How many of the thread's calls had been failed when it began.
  uint16_t Failures;
  bool IsLogged;
};

size_t callDepth();
void pushCall(ot_site Site, uintptr_t Sp, uint16_t Failures, bool IsLogged);
OpenCall popCall();
const OpenCall &innermostCall();

/// The depth inside the innermost call of the site's function that a hook at
/// `Sp` can belong to. Zero if there is none.
size_t depthInside(ot_site Site, uintptr_t Sp);
/// The depth without the calls whose frames lay below `Sp`.
size_t depthAbove(uintptr_t Sp);

} // namespace __ot

#endif
