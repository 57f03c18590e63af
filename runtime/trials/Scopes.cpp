#include "trials/Scopes.h"

#define OT_SCOPE_API __attribute__((visibility("default")))
#include "overthrow/scope.h"

#include "channel/Channel.h"
#include "checks/Resources.h"

#include "overthrow/hash.h"
#include "platform/ReturnTraps.h"
#include "stack/Frameworks.h"
#include "support/Errno.h"
#include "trials/Ending.h"
#include "trials/Points.h"

#include <cstdio>
#include <cstring>

namespace __ot {

std::atomic<uint64_t> CurrentTest;

static char TestName[256];
/// Where the test was begun, in the protocol's form.
static uintptr_t TestPlace;

/// How the test with the failure ended, if the trial waits for its function to
/// return.
enum class Ending { NotYet, Passed, Failed };
static Ending LeftTest;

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
  __builtin_unwind_init();
  if (!isWatching() || !Process.HasTestScopes)
    return;
  if (LeftTest != Ending::NotYet)
    endWithTest(LeftTest == Ending::Failed, OT_LIVE_STACK);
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

/// Returns whether the trial is over.
static bool closeTest() {
  if (!CurrentTest.exchange(0))
    return false;
  if (hasFailedCall() && isAnnouncedProcess() && !trialRunsOn())
    return true;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  if (hasFailedCall())
    passTestEnd();
  else if (runConfig().Kind == protocol::Mode::Clean)
    recordUnreleased();
  return false;
}

void ot_end_test(int Failed) {
  // As in the hook of exit.
  __builtin_unwind_init();
  if (closeTest())
    endWithTest(Failed != 0, OT_LIVE_STACK);
}

void ot_leave_test(int Failed) {
  __builtin_unwind_init();
  if (!closeTest())
    return;
  // The function's frame may still hold pointers that it is about to lose.
  stopFailing();
  LeftTest = Failed ? Ending::Failed : Ending::Passed;
  Frame Caller = OT_CALLER;
  if (RecursionGuard InRuntime;
      runConfig().IsDebugged || !stepOut(Caller) ||
      !setReturnTrap(Trap::Test, Caller, [](const TrapEvent &Event) {
        endWithTest(LeftTest == Ending::Failed, Event.LiveStack);
      }))
    Caller.Pc = 0;
  if (!Caller.Pc)
    endWithTest(Failed != 0, OT_LIVE_STACK);
}
