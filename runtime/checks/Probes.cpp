#include "checks/Probes.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Locks.h"
#include "core/State.h"
#include "support/Errno.h"

namespace __ot {

static bool answerProbe(const SignalContext &At, uint64_t Step) {
  static std::atomic<bool> Begun;
  RecursionGuard InRuntime;

  if (Step) {
    appendRecord(protocol::HeldCallFacts{Step}, InterruptedPlace(At));
    return true;
  }
  ErrnoSaver SavedErrno;
  if (!Begun.exchange(true))
    recordLatestInjection();
  bool IsSample = channel().IsSampling;
  if (!IsSample)
    recordAwaitedLocks(At.FirstArgument);
  appendRecord(
      protocol::StuckFacts{
          At.Thread ? At.Thread : reinterpret_cast<uintptr_t>(&ThisThread)},
      InterruptedPlace(At));
  ++channel().Answers;
  return IsSample;
}

void answerProbes() { observeProbes(channel(), answerProbe); }

} // namespace __ot
