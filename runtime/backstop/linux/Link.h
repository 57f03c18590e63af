// How the program was linked and started, as far as the backstop cares.
#ifndef OT_BACKSTOP_LINUX_LINK_H
#define OT_BACKSTOP_LINUX_LINK_H

#include "support/Compiler.h"

// NOLINTNEXTLINE(readability-identifier-naming): the wrappers ask for it
extern "C" OT_WEAK OT_EXPORT const char __ot_requires_static_backstop;

namespace __ot {

/// Whether the wrappers have put the backstop in front with --wrap.
inline bool isStaticLink() { return &__ot_requires_static_backstop; }

/// A step of findRealAllocator, after which the rest are valid.
void findMocks();
bool hasMockOfBackstop();
bool isHeapLibcs();
bool isUnderValgrind();

} // namespace __ot

#endif
