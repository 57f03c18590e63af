#include "checks/Injections.h"
#include "checks/Resources.h"
#include "core/State.h"
#include "platform/Copying.h"
#include "platform/Signals.h"
#include "support/Errno.h"

using namespace __ot;

char __ot_watching;

// A framework installs its own handlers anew for each test.
void __ot_enter_test(ot_site) {
  if (isWatching() && Process.Supervised && hasInjected()) {
    ConfinementBypass Bypass;
    reclaimFatalSignals();
  }
}

void __ot_watch(int Row, intptr_t Argument, intptr_t Result, ot_site Site) {
  if (!isWatching())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  noteWatchedCall({watchedCall(Row), Site, 0, OT_CALLER}, Argument, Result);
}
