#include "trials/Scopes.h"

#define OT_SCOPE_API __attribute__((visibility("default")))
#include "overthrow/scope.h"

#include "checks/Resources.h"
#include "overthrow/hash.h"
#include "platform/Modules.h"
#include "support/Errno.h"
#include "support/Storage.h"
#include "trials/Channel.h"
#include "trials/Ending.h"
#include "trials/Points.h"
#include "trials/Profile.h"

#include <algorithm>
#include <cstdio>
#include <unistd.h>

namespace __ot {

std::atomic<uint64_t> CurrentTest;

static char TestName[256];
/// Where the test was begun, in the protocol's form.
static uintptr_t TestPlace;

void recordCurrentTest() {
  if (CurrentTest)
    appendRecord(protocol::TestFacts{}, {&TestPlace, 1, TestName});
}

namespace {

struct KnownFunction {
  Range Code;
  /// Otherwise it is the C++ library's, which works for whoever calls it.
  bool IsFrameworks;
};

} // namespace

/// Sorted by address. It is filled before the first test.
static Array<KnownFunction> Functions;

static char Qualifier[80];

static void learnFunctions(const char *Namespace) {
  snprintf(Qualifier, sizeof Qualifier, "%s::", Namespace);
  char Scope[80];
  snprintf(Scope, sizeof Scope, "%zu%s", strlen(Namespace), Namespace);
  auto Learn = [&](const char *Symbol, Range Code) {
    // Some projects write their tests inside the framework's namespace.
    if (strncmp(Symbol, "_Z", 2) != 0 || strstr(Symbol, "8TestBodyEv"))
      return;
    const char *Name = Symbol + 2 + strspn(Symbol + 2, "NKZ");
    bool IsFrameworks = strncmp(Name, Scope, strlen(Scope)) == 0;
    if ((IsFrameworks || *Name == 'S' ||
         strncmp(Name, "9__gnu_cxx", 10) == 0) &&
        !Functions.push({Code, IsFrameworks}))
      Process.LostTrack = true;
  };
  noticeModuleChanges();
  visitModules([&](const Module &Each) {
    if (Each.Role == ModuleRole::Executable || Each.Role == ModuleRole::Other)
      visitFunctions(Each, Learn);
  });
  std::sort(Functions.begin(), Functions.end(),
            [](const KnownFunction &A, const KnownFunction &B) {
              return A.Code.Begin < B.Code.Begin;
            });
}

/// A site knows its function even where that was inlined into the framework's.
static bool isUsersSite(const char *Site) {
  const char *Function = Site ? strchr(Site, '\t') : nullptr;
  return Function && !strstr(Site, "/c++/") &&
         (!strstr(Function, Qualifier) || strstr(Function, "::TestBody("));
}

bool isFrameworksCall(const char *Site, const uintptr_t *Stack,
                      unsigned Depth) {
  if (!Functions.size() || isUsersSite(Site))
    return false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Home = findModule(Stack[I] - 1);
    if (Home && Home->Role != ModuleRole::Executable &&
        Home->Role != ModuleRole::Other)
      continue;
    const KnownFunction *After = std::partition_point(
        Functions.begin(), Functions.end(),
        [&](const KnownFunction &Each) { return Each.Code.Begin < Stack[I]; });
    if (After == Functions.begin() || !After[-1].Code.contains(Stack[I] - 1))
      return false;
    if (After[-1].IsFrameworks)
      return true;
  }
  return false;
}

} // namespace __ot

using namespace __ot;

void ot_spare_namespace(const char *Name) {
  if (!isWatching() || !Process.Swept || !Name)
    return;
  BusyScope Busy;
  KeepErrno Keep;
  learnFunctions(Name);
}

void ot_begin_test(const char *Name) {
  if (!isWatching() || !Process.Swept)
    return;
  BusyScope Busy;
  KeepErrno Keep;
  snprintf(TestName, sizeof TestName, "%s", Name ? Name : "");
  TestPlace = OT_CALLER.Pc;
  encodeFrames(&TestPlace, 1);
  forgetResources();
  CurrentTest = hashBytes(TestName, strlen(TestName)) | 1;
  // The survey has to know of tests even if they never allocate.
  if (static bool Told; !Told && orders().Task == protocol::Mode::Survey) {
    Told = true;
    recordCurrentTest();
  }
}

void ot_end_test(int Failed) {
  // As in the hook of exit.
  __builtin_unwind_init();
  if (!CurrentTest.exchange(0))
    return;
  if (hasFailedCall() && isAnnouncedProcess()) {
    noteTestEnd(Failed != 0);
    finishAtExit(Failed != 0);
    // For those who watch a replay. Other streams may lead to files.
    fflush(stdout);
    saveProfile();
    _exit(Failed != 0);
  }
  if (orders().Task == protocol::Mode::Survey) {
    BusyScope Busy;
    KeepErrno Keep;
    recordUnreleased();
  }
}
