// Calls a handler when a running call ends, by replacing its return address.
// Each thread has its own traps.
#ifndef OT_PLATFORM_RETURNTRAPS_H
#define OT_PLATFORM_RETURNTRAPS_H

#include "platform/Machine.h"
#include "support/Compiler.h"

namespace __ot {

enum class Trap : uint8_t { Call, Test };

struct TrapEvent {
  /// An exception is leaving the call, all of whose destructors have run. It
  /// goes on when the handler returns, even if nothing else would catch it.
  bool Threw;
  /// The registers that may hold the result.
  uintptr_t Results[2];
  /// The callers' saved registers and frames begin here.
  uintptr_t LiveStack;
};

/// `Caller` is the frame that the call returns to. A longjmp passes the trap
/// by. Returns false where traps are not supported.
bool setReturnTrap(Trap Which, const Frame &Caller,
                   void (*Handler)(const TrapEvent &));

/// Whether its call is still under way, or was left by longjmp only lately.
bool isTrapSet(Trap Which);

/// The address that a trap stands for in a stack, or zero if `Pc` is none.
uintptr_t trappedAddress(uintptr_t Pc);

} // namespace __ot

#endif
