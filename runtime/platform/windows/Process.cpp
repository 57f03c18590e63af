#include "platform/Process.h"

#include "overthrow/hash.h"
#include "overthrow/protocol.h"
#include "platform/Libc.h"
#include "platform/Modules.h"
#include "platform/TraceOutput.h"
#include "platform/windows/Win32.h"
#include "stack/Unwinder.h"

#include <cstdlib>

// DLLs look these up in the executable.
__asm__(R"(.section .drectve,"yn"
.ascii " -export:__ot_hooks,data -export:ot_explore_guarantee"
.ascii " -export:activateOverthrower -export:deactivateOverthrower"
.ascii " -export:pauseOverthrower -export:resumeOverthrower"
.ascii " -export:ot_begin_test -export:ot_end_test"
.ascii " -export:ot_leave_test -export:ot_spare_namespace"
.text)");

namespace __ot {

bool hasEnvironment() { return true; }

char **environment() {
  static char *None[1];
  return None;
}

const char *channelPath() { return trustedVariable(protocol::ChannelVariable); }

// Only their hash matters, so quotes are not looked into.
void visitArguments(FunctionRef<void(const char *)> Visit) {
  const char *Rest = GetCommandLineA();
  char Word[1024];
  for (size_t Size; *(Rest += strspn(Rest, " ")); Rest += Size) {
    bool IsQuoted = false;
    for (Size = 0; Rest[Size] && (IsQuoted || Rest[Size] != ' ') &&
                   Size + 1 < sizeof Word;
         ++Size)
      IsQuoted ^= (Word[Size] = Rest[Size]) == '"';
    Word[Size] = '\0';
    Visit(Word);
  }
}

// They lie on the heap.
Range initialArguments() { return {}; }

uint64_t drawEntropy() {
  return mixHash(monotonicNanoseconds(), GetCurrentProcessId());
}

bool leadsSession() { return true; }
int parentId() { return 0; }
void watchForks(void (*)(), void (*)(), void (*)()) {}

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
  return Function ==
         reinterpret_cast<uintptr_t>(GetProcAddress(cLibrary(), "_onexit"));
}

bool isExitFromStartupCode() {
  // The entry point and one function of MinGW's stand above main.
  constexpr unsigned StartupFrames = 2;
  uintptr_t Stack[32];
  unsigned Depth = captureStack(OT_CALLER, Stack, std::size(Stack)),
           Callers = 0;
  bool PastExit = false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Owner = findModule(Stack[I] - 1);
    bool IsSystems = Owner && Owner->Role == ModuleRole::CLibrary;
    PastExit |= IsSystems;
    Callers += PastExit && !IsSystems;
  }
  return Callers <= StartupFrames;
}

} // namespace __ot
