// What glibc tells the runtime, and musl does not.
#ifndef OT_PLATFORM_LINUX_MUSL_H
#define OT_PLATFORM_LINUX_MUSL_H

#include "platform/Signals.h"

#include <climits>
#include <cstdint>

namespace __ot {

/// musl has no macro of its own.
#ifdef __GLIBC__
constexpr bool IsMusl = false;
#else
constexpr bool IsMusl = true;
#endif

/// Where the kernel's arguments begin, above the first thread's frames.
uintptr_t mainStackTop();

/// musl has no unwind tables. If `Signal` came inside it, this finds the call
/// that entered it, and makes that look like the call of a leaf function.
void skipFramesOfMusl(SignalContext &Signal);

} // namespace __ot

#endif
