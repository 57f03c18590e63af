// How a shared library's shim reaches the one runtime of its process. Libraries
// and programs from different releases meet here, so members are only appended.
#ifndef OT_HOOKS_HOOKTABLE_H
#define OT_HOOKS_HOOKTABLE_H

#include "hooks/OuterCall.h"
#include "support/Compiler.h"

/// Turns on what a library was built with, and gives it the bounds table.
extern "C" OT_HIDDEN void __ot_add_features(uint32_t Features,
                                            ot_extent **Table, uintptr_t *Mask);

namespace __ot {

struct HookTable {
  uint32_t AbiVersion;
  uint32_t Size;
  /// Says that the module with this address is instrumented.
  void (*RegisterModule)(const void *Address);
  /// The library calls operator new itself, as the program may be in C.
  OuterCallSteps Outer;
  // NOLINTBEGIN(bugprone-macro-parentheses): the argument names a member
#define OT_FORWARDED(Result, Name, Parameters, Arguments, Plain)               \
  decltype(&__ot_##Name) Name;
  // NOLINTEND(bugprone-macro-parentheses)
#include "hooks/Forwarded.def"
};

/// False in a second copy of the runtime, linked into a library by mistake.
bool isProcessRuntime();

} // namespace __ot

extern "C" OT_EXPORT const __ot::HookTable __ot_hooks;

#endif
