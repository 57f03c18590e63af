#include "judge/Responsibility.h"
#include "MadeUpStacks.h"

#include <gtest/gtest.h>

using namespace ot;
using namespace __ot;

namespace {

Frame inTest(unsigned Line, uint16_t Flows = Checked) {
  Frame At = call("test", Line, Flows);
  At.IsTest = true;
  return At;
}

const Stack Failure{call("list_add", 10), inTest(50)};
const Stack InGetter{call("list_get", 20), inTest(51)};

std::string verdictOn(const FaultInTest &Case) {
  Responsibility Answer = assignFault(Case);
  return fmt::format("{}: {}", Answer.IsTests ? "test" : "library",
                     Answer.Rule);
}

std::string nullCrash(const Stack &Where, Handover How,
                      const Stack &Failed = Failure) {
  return verdictOn({Kind::Crash, Symptom::NullPointer, Where, Failed, How});
}

TEST(Responsibility, ACrashBeforeTheCallReturnsIsTheLibrarys) {
  EXPECT_EQ(nullCrash(Failure, Handover::NotYet),
            "library: before the call returns");
}

TEST(Responsibility, ACheckInATestsCallbackIsTheTests) {
  Stack Callback{inTest(30), call("list_add", 11), inTest(50)};
  EXPECT_EQ(verdictOn({Kind::Assertion, Symptom::DeliberateEnd, Callback,
                       Failure, Handover::NotYet}),
            "test: the test's own check");
  EXPECT_EQ(nullCrash(Callback, Handover::NotYet),
            "library: before the call returns");
}

TEST(Responsibility, ALaterCrashDependsOnWhatTheTestWasTold) {
  EXPECT_EQ(nullCrash(InGetter, Handover::Null), "test: the null is passed on");
  EXPECT_EQ(nullCrash(InGetter, Handover::Exception),
            "library: after an exception");
  EXPECT_EQ(nullCrash(InGetter, Handover::Concealed), "library: concealed");
  EXPECT_EQ(nullCrash({inTest(51)}, Handover::Exception), "test: in the test");
}

TEST(Responsibility, AnObjectMustOutliveAFailureThatTheTestHasHeeded) {
  Stack InCleanUp{call("list_free", 30), inTest(52)};
  EXPECT_EQ(nullCrash(InCleanUp, Handover::Other), "library: in the clean-up");
  EXPECT_EQ(nullCrash({call("list_add", 9), inTest(52)}, Handover::Other),
            "library: damage that was left");
  EXPECT_EQ(nullCrash(InGetter, Handover::Other),
            "test: a later null is passed on");
  EXPECT_EQ(nullCrash(InCleanUp, Handover::Other,
                      {call("list_init", 10), inTest(50, Dropped)}),
            "test: the failure is ignored");
}

TEST(Responsibility, DamageThatReachesAnotherTestIsTheLibrarys) {
  EXPECT_EQ(verdictOn({Kind::Crash, Symptom::NullPointer, InGetter, Failure,
                       Handover::Other, true}),
            "library: in a later test");
  EXPECT_EQ(verdictOn({Kind::Crash, Symptom::NullPointer, InGetter, Failure,
                       Handover::Null, true}),
            "test: the null is passed on");
}

} // namespace
