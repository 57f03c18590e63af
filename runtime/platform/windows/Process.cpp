#include "platform/Process.h"

#include "overthrow/hash.h"
#include "overthrow/protocol.h"
#include "platform/Libc.h"
#include "platform/TraceOutput.h"
#include "platform/windows/Win32.h"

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

} // namespace __ot
