#include "checks/Crashes.h"

#include "checks/Guards.h"
#include "checks/Incidents.h"
#include "checks/Injections.h"
#include "core/Profile.h"
#include "heap/Poison.h"
#include "platform/Modules.h"
#include "platform/TraceOutput.h"
#include "stack/Contexts.h"
#include "stack/FoldedStack.h"
#include "stack/TestCode.h"
#include "support/System.h"

#include <algorithm>

namespace __ot {

using protocol::Pattern;

InterruptedPlace::InterruptedPlace(const SignalContext &Signal) {
  FoldedStack Folded(Stack, VerbatimFrames);
  runCatchingFaults([&] {
    Frame At = Signal.Where;
    // A call through a bad pointer has only pushed its return address.
    if ((!functionStart(At.Pc - 1) && functionStart(Signal.LeafReturn - 1)) ||
        leavesReturnInRegister(At)) {
      Folded.push(At.Pc);
      At = {Signal.LeafReturn, At.Sp + ReturnAddressSize, At.Fp};
    }
    Folded.pushAll(At);
  });
  Depth = Folded.depth();
  encodeFrames(Stack, Depth);
  Frames = Stack;
}

/// A fault on a non-canonical address does not report it. But the pointer is
/// still in a register, and often so is the block from which it was read.
static Pattern findPattern(const SignalContext &Signal, BlockSlot &Source) {
  bool Fresh = false, Freed = false;
  for (uintptr_t Value : Signal.Registers) {
    Fresh |= patternOf(Value) == Pattern::Fresh;
    Freed |= patternOf(Value) == Pattern::Freed;
  }
  for (uintptr_t Value : Signal.Registers) {
    size_t Offset = 0;
    if (BlockSlot Around = Freed ? findBlockAround(Value, Offset) : BlockSlot();
        Around.state() == BlockState::Held) {
      Source = Around;
      return Pattern::Freed;
    }
  }
  return Fresh ? Pattern::Fresh : Freed ? Pattern::Freed : Pattern::None;
}

/// A test framework's handler only reports the crash, and goes on to the next
/// test.
static bool hasProgramsHandler(const SignalContext &Signal) {
  if (!Signal.Handler || Process.Tests == protocol::TestMode::None)
    return Signal.Handler;
  Role Whose = roleAt(Signal.Handler + 1);
  return Whose != Role::Framework && Whose != Role::Neutral;
}

/// In the words of libstdc++, as the type tells a bug from a lack of memory.
static void nameUncaught(const char *Type) {
  char Name[256];
  demangle(Type, Name, sizeof Name);
  writeToStandardError("terminate called after throwing an instance of '");
  writeToStandardError(Name);
  writeToStandardError("'\n");
}

static void recordSignal(const SignalContext &Signal) {
  if (!isAnnouncedProcess())
    return;
  bool HoldsNoLock = !ThisThread.InRuntime;
  RecursionGuard InRuntime;
  if (Signal.Uncaught)
    nameUncaught(Signal.Uncaught);
  InterruptedPlace Where(Signal);
  BlockSlot Source;
  Pattern Found = Signal.IsWildAddress && Process.Poisoning && HoldsNoLock
                      ? findPattern(Signal, Source)
                      : Pattern::None;
  bool HasHandler = Signal.MayBeHandled || hasProgramsHandler(Signal);
  // A lone thread takes no lock, and the allocator is where an overrun shows.
  if ((HoldsNoLock || isSingleThreaded()) && hasRoomForIncident())
    runCatchingFaults([] { checkAllGuards(); });
  uint64_t Incident = nextIncident();
  recordLatestInjection();
  appendRecord(
      protocol::SignalFacts{Incident, static_cast<uint64_t>(Signal.Number),
                            Signal.IsFault, Signal.Address, Signal.Where.Sp,
                            HasHandler, Found, Signal.Exception},
      Where);
  recordHistory(Incident, Source);
  if (HoldsNoLock && !HasHandler)
    runCatchingFaults([] { saveProfile(); });
  // A sanitizer's handler still has its report to make.
  if (Signal.Handler && !HasHandler && hasInjected() &&
      Process.Accounts != protocol::Backstop::Sanitizer)
    exitAtOnce(128 + Signal.Number);
}

void watchForCrashes() { observeFatalSignals(recordSignal); }

} // namespace __ot
