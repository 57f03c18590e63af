#include "Module.h"

extern "C" BOOL WINAPI _DllMainCRTStartup(HINSTANCE, DWORD Reason, void *) {
  static _onexit_table_t Own;
  if (Reason == DLL_PROCESS_ATTACH) {
    _initialize_onexit_table(ExitHandlers = &Own);
    runConstructors();
  } else if (Reason == DLL_PROCESS_DETACH) {
    _execute_onexit_table(&Own);
  }
  return TRUE;
}
