#include "Module.h"

extern "C" {
int _configure_narrow_argv(int);
[[noreturn]] void terminate();
int programsMain(int, char **) __asm__("main");
}

static LONG WINAPI terminateIfThrown(EXCEPTION_POINTERS *Raised) {
  constexpr DWORD CxxException = 0xe06d7363;
  if (Raised->ExceptionRecord->ExceptionCode == CxxException)
    terminate();
  return EXCEPTION_CONTINUE_SEARCH;
}

// As Microsoft's does, this follows the constructors that have a priority.
__attribute__((section(".CRT$XCAA"), used)) static void (*const SetFilter)() =
    [] { SetUnhandledExceptionFilter(terminateIfThrown); };

extern "C" void mainCRTStartup() {
  _configure_narrow_argv(1);
  runConstructors();
  exit(programsMain(__argc, __argv));
}
