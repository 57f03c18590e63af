#include "trials/Scopes.h"

#define OT_SCOPE_API __attribute__((visibility("default")))
#include "overthrow/scope.h"

#include "channel/Channel.h"
#include "checks/Resources.h"
#include "core/Profile.h"
#include "overthrow/hash.h"
#include "stack/Frameworks.h"
#include "support/Errno.h"
#include "trials/Ending.h"
#include "trials/Points.h"

#include <cstdio>
#include <cstring>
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

} // namespace __ot

using namespace __ot;

void ot_spare_namespace(const char *Name) {
  if (!isWatching() || !Process.HasTestScopes || !Name)
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  spareNamespace(Name);
}

void ot_begin_test(const char *Name) {
  if (!isWatching() || !Process.HasTestScopes)
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  snprintf(TestName, sizeof TestName, "%s", Name ? Name : "");
  TestPlace = OT_CALLER.Pc;
  encodeFrames(&TestPlace, 1);
  forgetResources();
  CurrentTest = hashBytes(TestName, strlen(TestName)) | 1;
  // The clean run has to know of tests even if they never allocate.
  if (static bool Told; !Told && runConfig().Kind == protocol::Mode::Clean) {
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
  if (runConfig().Kind == protocol::Mode::Clean) {
    RecursionGuard InRuntime;
    ErrnoSaver SavedErrno;
    recordUnreleased();
  }
}
