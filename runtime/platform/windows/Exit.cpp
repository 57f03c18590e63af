// How the runtime learns that the program ends, and in which way.
#include "platform/Modules.h"
#include "platform/Process.h"
#include "platform/windows/Win32.h"
#include "stack/TestCode.h"
#include "stack/Unwinder.h"

namespace __ot {

// Exit handlers are not told the status, and cannot add to their list. But the
// C library's last step has it, and comes while the other threads still live.
void runAtExit(void (*Handler)(int)) {
  static void (*Last)(int);
  Last = Handler;
  void (*Exit)(UINT) = [](UINT Status) {
    Last(Status);
    ExitProcess(Status);
  };
  redirectImport(cLibrary(), "ExitProcess", reinterpret_cast<void *>(Exit));
}

bool registersExitHandler(uintptr_t Function) {
  if (Function ==
      reinterpret_cast<uintptr_t>(GetProcAddress(cLibrary(), "_onexit")))
    return true;
  // Each module has its own. Names are slow to read, and this one is unmarked.
  const Module *Home = findModule(Function);
  char Name[32];
  return Home && Home->Role != ModuleRole::CLibrary &&
         !isMarked(Function + 1) &&
         findFunctionName(*Home, Function - Home->Bias, Name, sizeof Name) &&
         strcmp(Name, "__cxa_thread_atexit") == 0;
}

bool isExitFromStartupCode() {
  // The entry point and at most one more function stand above main.
  constexpr unsigned StartupFrames = 2;
  uintptr_t Stack[32];
  unsigned Depth = captureStack(OT_CALLER, Stack, std::size(Stack)),
           Callers = 0;
  bool PastExit = false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Owner = findModule(Stack[I] - 1);
    bool IsSystems = Owner && Owner->Role == ModuleRole::CLibrary;
    PastExit |= IsSystems;
    if (PastExit && !IsSystems && isMarked(Stack[I]))
      return false;
    Callers += PastExit && !IsSystems;
  }
  return Callers <= StartupFrames;
}

} // namespace __ot
