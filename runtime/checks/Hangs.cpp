#include "checks/Hangs.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Resources.h"
#include "core/State.h"

namespace __ot {

static void recordStuckThread(const SignalContext &At) {
  static std::atomic<bool> Begun;
  RecursionGuard InRuntime;
  if (!Begun.exchange(true)) {
    recordLatestInjection();
    recordLockedMutexes();
  }
  appendRecord(protocol::StuckFacts{}, InterruptedPlace(At));
}

void installHangProbe() { observeProbes(recordStuckThread); }

} // namespace __ot
