#include "platform/Process.h"

#include "overthrow/hash.h"
#include "overthrow/protocol.h"
#include "platform/Libc.h"
#include "platform/Modules.h"
#include "stack/Unwinder.h"

#include <crt_externs.h>
#include <cstdlib>
#include <cstring>

// NOLINTNEXTLINE(readability-identifier-naming): the C++ ABI's name
extern "C" OT_EXPORT void __cxa_finalize(const void *Module);

namespace __ot {

bool hasEnvironment() { return *_NSGetEnviron(); }

const char *channelPath() { return trustedVariable(protocol::ChannelVariable); }

char **environment() { return *_NSGetEnviron(); }

void visitArguments(FunctionRef<void(const char *)> Visit) {
  for (int I = 0; I < *_NSGetArgc(); ++I)
    Visit((*_NSGetArgv())[I]);
}

Range initialArguments() {
  auto Begin = reinterpret_cast<uintptr_t>(*_NSGetArgv());
  return {Begin, Begin + *_NSGetArgc() * sizeof(char *)};
}

uint64_t drawEntropy() { return uint64_t{arc4random()} << 32 | arc4random(); }

// An exit handler is not told the status. The hook of exit has recorded it,
// and the supervisor sees that of a return from main.
void runAtExit(void (*Handler)(int)) {
  static void (*Last)(int);
  Last = Handler;
  // Destructors are exit handlers like any other here, so some are yet to run.
  atexit([] {
    __cxa_finalize(nullptr);
    Last(0);
  });
}

bool registersExitHandler(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&atexit);
}

bool isExitFromStartupCode() {
  // The loader calls exit once main has returned, so the walk finds no frame of
  // the program's between exit and its end.
  uintptr_t Stack[32];
  unsigned Depth = captureStack(OT_CALLER, Stack, 32);
  bool PastExit = false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Owner = findModule(Stack[I]);
    if (PastExit && Owner && Owner->Role != ModuleRole::CLibrary)
      return false;
    PastExit |=
        functionStart(Stack[I] - 1) == reinterpret_cast<uintptr_t>(&exit);
  }
  return true;
}

} // namespace __ot
