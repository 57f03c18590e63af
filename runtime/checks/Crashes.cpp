#include "checks/Crashes.h"

#include "platform/Modules.h"
#include "platform/Signals.h"
#include "trials/Channel.h"
#include "trials/Points.h"

namespace __ot {

static void recordSignal(const FatalSignal &Signal) {
  if (!isAnnouncedProcess())
    return;
  BusyScope Busy;
  uintptr_t Stack[protocol::MaxFrames];
  volatile unsigned Depth = 0;
  // The stack may be what is broken.
  survivingFaults([&] {
    Frame At = Signal.Where;
    // A call through a bad pointer has only pushed its return address.
    if (!functionStart(At.Pc - 1) && functionStart(Signal.LeafReturn - 1)) {
      Stack[Depth++] = At.Pc;
      At = {Signal.LeafReturn, At.Sp + ReturnAddressSize, At.Fp};
    }
    do
      Stack[Depth++] = At.Pc;
    while (Depth < protocol::MaxFrames && stepOut(At));
  });
  encodeFrames(Stack, Depth);
  recordLatestInjection();
  appendRecord(protocol::SignalFacts{static_cast<uint64_t>(Signal.Number),
                                     Signal.IsFault, Signal.Address,
                                     Signal.Where.Sp, Signal.HasHandler},
               {Stack, Depth, nullptr});
}

void watchForCrashes() { observeFatalSignals(recordSignal); }

} // namespace __ot
