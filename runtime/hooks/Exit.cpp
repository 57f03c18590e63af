#include "trials/Ending.h"

#include <cstdlib>
#include <unistd.h>

using namespace __ot;

// __builtin_unwind_init saves the callers' registers in the hook's frame, where
// the leak scan finds them.

void __ot_exit(int Status, ot_site Site) {
  __builtin_unwind_init();
  noteExitCall(OT_HOOKED_CALL(Exit, 0), Status);
  exit(Status);
}

void __ot_exit_now(int Status, ot_site Site) {
  __builtin_unwind_init();
  noteExitCall(OT_HOOKED_CALL(ExitNow, 0), Status);
  finishAtExit(Status);
  _exit(Status);
}
