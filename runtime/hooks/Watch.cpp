#include "checks/Injections.h"
#include "checks/References.h"
#include "checks/Resources.h"
#include "core/State.h"
#include "hooks/Intercept.h"
#include "platform/Copying.h"
#include "platform/Handles.h"
#include "platform/Signals.h"
#include "support/Errno.h"
#include "trials/Start.h"

using namespace __ot;

char __ot_watching;

// A framework installs its own handlers anew for each test.
void __ot_enter_test(ot_site) {
  if (isWatching() && Process.Supervised && hasInjected()) {
    ConfinementBypass Bypass;
    reclaimFatalSignals();
  }
}

void __ot::watch(const Call &Info, const intptr_t *Words, intptr_t Result) {
  if (!isWatching())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  forgetRandomDevices();
  noteWatchedCall(Info, Words, Result);
}

void __ot_watch(int Row, intptr_t Argument, intptr_t Result, ot_site Site) {
  watch({watchedCall(Row), Site, 0, OT_CALLER}, &Argument, Result);
}

void __ot_watch_arguments(int Row, intptr_t First, intptr_t Second,
                          intptr_t Third, intptr_t Result, ot_site Site) {
  const intptr_t Words[] = {First, Second, Third};
  watch({watchedCall(Row), Site, 0, OT_CALLER}, Words, Result);
}

void __ot_watch_pointer(const void *Callee, int IsAfter, intptr_t Argument,
                        intptr_t Result, ot_site Site) {
  if (WatchId Row; Process.TracksResources &&
                   findWatchedFunction(Callee, Row) &&
                   releases(effectOf(watchedCall(Row))) != (IsAfter != 0))
    watch({watchedCall(Row), Site, 0, OT_CALLER}, &Argument, Result);
}

void __ot_count_reference(const void *Object, int Change, ot_site Site) {
  if (!Process.TracksResources || !isWatching())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  noteCountChange({ReferenceCount, Site, 0, OT_CALLER}, Object, Change);
}
