#include "support/System.h"

#include "support/Error.h"
#include "support/windows/Win32.h"

#include <cstdlib>
#include <fcntl.h>
#include <io.h>

namespace ot {

void prepareProcess() {
  // Commands inherit this, and must not wait at a dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX |
               SEM_NOOPENFILEERRORBOX);
  for (int Stream : {StandardOutput, StandardError}) {
    // Lines end alike, whether the C library writes them or not.
    _setmode(Stream, _O_BINARY);
    if (DWORD Mode; GetConsoleMode(handleOf(Stream), &Mode))
      SetConsoleMode(handleOf(Stream),
                     Mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // The console is shared with the shell, which gets its code page back.
  static const UINT Before = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8))
    atexit([] { SetConsoleOutputCP(Before); });
  enterOwnJob();
}

void dropInput() {
  static const Descriptor Empty = openFile(NullDevice, Access::Read);
  SetStdHandle(STD_INPUT_HANDLE, handleOf(Empty.get()));
}

char **ownVariables() { return _environ; }

void setOwnVariable(const char *Name, const char *Value) {
  _putenv_s(Name, Value ? Value : "");
}

std::string ownExecutable() {
  std::string Path = executableOf(ownProcessId());
  if (Path.empty())
    failWithErrno("cannot find Overthrow's files");
  return Path;
}

} // namespace ot
