#include "checks/Hangs.h"

#include "checks/Crashes.h"
#include "checks/Injections.h"
#include "checks/Resources.h"
#include "core/State.h"

namespace __ot {

static void recordStuckThread(const Interruption &At) {
  static std::atomic<bool> Begun;
  BusyScope Busy;
  if (!Begun.exchange(true)) {
    recordLatestInjection();
    recordLockedMutexes();
  }
  appendRecord(protocol::StuckFacts{}, InterruptedPlace(At));
}

void answerWhereStuck() { observeProbes(recordStuckThread); }

} // namespace __ot
