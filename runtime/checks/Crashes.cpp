#include "checks/Crashes.h"

#include "checks/Incidents.h"
#include "checks/Injections.h"
#include "core/Profile.h"
#include "heap/Poison.h"
#include "stack/Contexts.h"

#include <algorithm>

namespace __ot {

using protocol::Pattern;

InterruptedPlace::InterruptedPlace(const Interruption &Signal) {
  volatile unsigned Count = 0;
  survivingFaults([&] {
    Frame At = Signal.Where;
    // A call through a bad pointer has only pushed its return address.
    if ((!functionStart(At.Pc - 1) && functionStart(Signal.LeafReturn - 1)) ||
        leavesReturnInRegister(At)) {
      Stack[Count++] = At.Pc;
      At = {Signal.LeafReturn, At.Sp + ReturnAddressSize, At.Fp};
    }
    do
      Stack[Count++] = At.Pc;
    while (Count < protocol::MaxFrames && stepOut(At));
  });
  Depth = Count;
  encodeFrames(Stack, Depth);
  Frames = Stack;
}

/// The processor does not tell which impossible address it was given, but it is
/// still in a register, often beside that of the block that it came from.
static Pattern findPattern(const Interruption &Signal, BlockSlot &Source) {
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

static void recordSignal(const Interruption &Signal) {
  if (!isAnnouncedProcess())
    return;
  bool HoldsNoLock = !ThisThread.Busy;
  BusyScope Busy;
  InterruptedPlace Where(Signal);
  BlockSlot Source;
  Pattern Found = Signal.IsWildAddress && Process.Poisoning && HoldsNoLock
                      ? findPattern(Signal, Source)
                      : Pattern::None;
  uint64_t Incident = nextIncident();
  recordLatestInjection();
  appendRecord(protocol::SignalFacts{Incident,
                                     static_cast<uint64_t>(Signal.Number),
                                     Signal.IsFault, Signal.Address,
                                     Signal.Where.Sp, Signal.HasHandler, Found},
               Where);
  recordHistory(Incident, Source);
  if (HoldsNoLock && !Signal.HasHandler)
    survivingFaults([] { saveProfile(); });
}

void watchForCrashes() { observeFatalSignals(recordSignal); }

} // namespace __ot
