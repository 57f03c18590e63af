#include "hooks/Mocks.h"
#include "support/System.h"
#include "trials/Ending.h"

#include <cstdlib>

using namespace __ot;

// __builtin_unwind_init saves the callers' registers in the hook's frame, where
// the leak scan finds them. A mock comes first, as it mostly returns to a test
// by longjmp.

void __ot_exit(int Status, ot_site Site) {
  if (auto *Mock = mockOf<void(int)>(OT_HOOKED_CALL(Exit, 0)))
    Mock(Status);
  __builtin_unwind_init();
  noteExitCall(Status, Site);
  exit(Status);
}

void __ot_exit_now(int Status, ot_site Site) {
  if (auto *Mock = mockOf<void(int)>(OT_HOOKED_CALL(ExitNow, 0)))
    Mock(Status);
  __builtin_unwind_init();
  noteExitCall(Status, Site);
  finishAtExit(Status);
  exitAtOnce(Status);
}
