#include "checks/Probes.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Locks.h"
#include "core/State.h"
#include "support/Errno.h"

#include <utility>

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
  static __thread bool WasProbed;
  if (!std::exchange(WasProbed, true))
    recordAwaitedLocks(At.FirstArgument);
  appendRecord(protocol::StuckFacts{reinterpret_cast<uintptr_t>(&ThisThread)},
               InterruptedPlace(At));
  ++channel().Answers;
}

void answerProbes() { observeProbes(answerProbe); }

} // namespace __ot
