// The shim takes the runtime's place in a shared library, where a copy of the
// runtime would split the process's state. Its hooks are hidden. They go to the
// program's runtime if there is one, and make the plain call if not.
#ifndef OT_SHIM_SHIM_H
#define OT_SHIM_SHIM_H

#include "hooks/HookTable.h"

#ifndef _WIN32
#pragma weak __ot_hooks
#endif

namespace __ot {

#ifdef _WIN32
/// A DLL cannot import from whichever program loads it, so it looks them up.
const HookTable &programsHooks();
OT_INLINE bool hasRuntime() { return programsHooks().Size; }
#else
OT_INLINE const HookTable &programsHooks() { return __ot_hooks; }
/// Where a symbol cannot stay undefined, an empty table stands for none.
OT_INLINE bool hasRuntime() {
  return &__ot_hooks != nullptr && __ot_hooks.Size;
}
#endif

} // namespace __ot

#endif
