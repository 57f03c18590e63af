#include "checks/Probes.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Resources.h"
#include "core/State.h"

namespace __ot {

static void answerProbe(const SignalContext &At, uint64_t Step) {
  static std::atomic<bool> Begun;
  RecursionGuard InRuntime;

  if (Step) {
    appendRecord(protocol::HeldCallFacts{Step}, InterruptedPlace(At));
    return;
  }
  if (!Begun.exchange(true)) {
    recordLatestInjection();
    recordLockedMutexes();
  }
  appendRecord(protocol::StuckFacts{}, InterruptedPlace(At));
}

void answerProbes() { observeProbes(answerProbe); }

} // namespace __ot
