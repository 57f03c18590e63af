#include "checks/Probes.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Locks.h"
#include "core/State.h"
#include "support/Errno.h"

namespace __ot {

static void answerProbe(const SignalContext &At, uint64_t Step) {
  static std::atomic<bool> Begun;
  RecursionGuard InRuntime;

  if (Step) {
    appendRecord(protocol::HeldCallFacts{Step}, InterruptedPlace(At));
    return;
  }
  ErrnoSaver SavedErrno;
  if (!Begun.exchange(true))
    recordLatestInjection();
  recordAwaitedLocks(At.FirstArgument);
  appendRecord(protocol::StuckFacts{}, InterruptedPlace(At));
}

void answerProbes() { observeProbes(answerProbe); }

} // namespace __ot
