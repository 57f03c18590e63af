#include "trials/TestCalls.h"

#include "channel/Channel.h"
#include "checks/Leaks.h"
#include "platform/Copying.h"
#include "platform/ReturnTraps.h"
#include "stack/Contexts.h"
#include "stack/TestCode.h"
#include "support/Errno.h"
#include "support/System.h"
#include "trials/Ending.h"
#include "trials/Points.h"
#include "trials/Scopes.h"

#include <algorithm>
#include <iterator>

namespace __ot {

using namespace protocol;

/// A child of fork inherits the traps, but not the failure.
static uint64_t FailedProcess;
static bool HasFrameworksTrap;

static void onCallEnd(const TrapEvent &Event) {
  if (processKey() != FailedProcess || !isAnnouncedProcess())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  ConfinementBypass Bypass;
  stopExploring();
  const char *WhyUnchecked = recordLeaksAtReturn(Event);
  appendRecord(ReturnFacts{false, Event.Threw, Event.Results[0]},
               {nullptr, 0, WhyUnchecked});
}

static void onTestEnd(const TrapEvent &Event) {
  if (processKey() != FailedProcess || (!HasFrameworksTrap && !Event.Threw))
    return;
  if (HasFrameworksTrap && trialRunsOn())
    return passTestEnd();
  endWithTest(Event.Threw, Event.LiveStack);
}

static bool endsTests(uintptr_t Pc) {
  const auto &Ends = runConfig().TestEnds;
  encodeFrames(&Pc, 1);
  return Pc && std::count(std::begin(Ends), std::end(Ends), Pc);
}

/// The frame of test code that has called the code under test; empty if none
/// has.
static Frame findTestsCall(Frame At) {
  bool IsInCodeUnderTest = false;
  do {
    Role Whose = roleAt(At.Pc);
    IsInCodeUnderTest |= Whose == Role::UnderTest;
    if (IsInCodeUnderTest && Whose != Role::UnderTest && Whose != Role::Neutral)
      return At;
  } while (stepOut(At));
  return {};
}

void awaitUsualResult(const Call &Info, ContextFacts &Facts) {
  static __thread ContextFacts *Waiting[32];
  static __thread unsigned Count;
  static __thread uintptr_t CallersStack;
  Frame Caller = findTestsCall(Info.Caller);
  if (!isTrapSet(Trap::Call)) {
    Count = 0;
    CallersStack = Caller.Sp;
    auto OnReturn = [](const TrapEvent &Event) {
      if (Event.Threw)
        return;
      for (unsigned I = 0; I < Count; ++I) {
        Waiting[I]->Result = Event.Results[0];
        Waiting[I]->HasResult = true;
      }
    };
    if (!Caller.Pc || !setReturnTrap(Trap::Call, Caller, OnReturn))
      return;
  }
  if (Caller.Sp == CallersStack && Count < std::size(Waiting))
    Waiting[Count++] = &Facts;
}

void followToTest(const Call &Failing) {
  if (Process.Tests == TestMode::None || runConfig().IsDebugged)
    return;
  FailedProcess = processKey();
  Frame At = Failing.Caller, TestsCall = findTestsCall(At), AfterTest{};
  Role Inner = Role::Neutral;
  do {
    // With no framework, an exception is followed out of all test code.
    HasFrameworksTrap = endsTests(At.Pc);
    if (HasFrameworksTrap || Inner == Role::Test)
      AfterTest = At;
    Inner = roleAt(At.Pc);
  } while (!HasFrameworksTrap && stepOut(At));
  if (TestsCall.Pc && Process.Tests == TestMode::CodeUnderTest)
    setReturnTrap(Trap::Call, TestsCall, onCallEnd);
  if (AfterTest.Pc)
    setReturnTrap(Trap::Test, AfterTest, onTestEnd);
  if (runConfig().ForksTests && !trialRunsOn())
    channel().HasForkedTestFailed = true;
}

void endAfterForkedTest() {
  if (channel().HasForkedTestFailed && !hasFailedCall())
    exitAtOnce(0);
}

} // namespace __ot
