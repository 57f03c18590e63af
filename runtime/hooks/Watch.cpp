#include "checks/Resources.h"
#include "core/State.h"
#include "support/Errno.h"

using namespace __ot;

char __ot_watching;

void __ot_watch(int Row, intptr_t Argument, intptr_t Result, ot_site Site) {
  if (!isWatching())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  noteWatchedCall({watchedCall(Row), Site, 0, OT_CALLER}, Argument, Result);
}
