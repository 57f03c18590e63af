#ifndef OT_PLATFORM_SIGNALS_H
#define OT_PLATFORM_SIGNALS_H

#include "overthrow/protocol.h"
#include "platform/Machine.h"
#include "support/FunctionRef.h"

namespace __ot {

struct SignalContext {
  int Number;
  /// Whether the processor raised it, at Address.
  bool IsFault;
  uintptr_t Address;
  /// Whether the address is one that no page could have. It may then be
  /// unknown.
  bool IsWildAddress;
  uintptr_t Registers[32];
  /// The register for it, which a call that waits tends to leave as it is.
  uintptr_t FirstArgument;
  Frame Where;
  /// Where the function would return to if it has no frame yet.
  uintptr_t LeafReturn;
  /// The handler that gets the signal next, or zero.
  uintptr_t Handler;
  /// Whether a handler that cannot be named may yet deal with it.
  bool MayBeHandled;
  /// The code of an exception of Windows' that the program raised, or zero.
  uint32_t Exception;
  /// The mangled type of the exception that had no handler, where the C++
  /// library does not name it. Otherwise null.
  const char *Uncaught;
  /// Zero for the calling thread.
  uintptr_t Thread;
};

/// Calls the observer on each signal that means a crash, and then lets the
/// signal take the course that it would have taken.
void observeFatalSignals(void (*Observer)(const SignalContext &));
/// Calls the observer in each thread that the supervisor probes. `Step` is that
/// of a held call, or zero for a thread that is stuck.
/// The thread goes on only if the observer returns true.
void observeProbes(protocol::Header &Channel,
                   bool (*Observer)(const SignalContext &, uint64_t Step));
/// Gets in front of the handlers that the program has installed since.
void reclaimFatalSignals();
/// Whether a walk from this frame ends at the start of a signal handler.
bool isInSignalHandler(Frame From);
/// Lets the observer run in this thread even after a stack overflow.
void giveThreadSignalStack();
/// Within the observer: abandons the work if it crashes too.
void runCatchingFaults(FunctionRef<void()> Work);

} // namespace __ot

#endif
