#include "overthrow/runtime_abi.h"
#include "platform/windows/Win32.h"
#include "trials/Ending.h"

void __ot_exit_process(uint32_t Status, ot_site Site) {
  // The leak scan finds the callers' registers in this frame.
  __builtin_unwind_init();
  __ot::noteExitCall(Status, Site);
  __ot::finishAtExit(Status);
  ExitProcess(Status);
}
