#include "judge/Blame.h"
#include "MadeUpStacks.h"

#include <gtest/gtest.h>

using namespace ot;
using namespace __ot;
using Calls = std::vector<FailedCall>;

static const Frame Main = call("main", 90);
static const Frame XMalloc = call("xmalloc", 2, Returned);
static const Frame XFree = call("xfree", 5, PassesArgument);

static std::string ruling(const BlameCase &Case) {
  Blame Result = blame(Case);
  return fmt::format("{}: {} after failure {}", Result.Rule, top(Result.Cause),
                     Result.Failure);
}

static std::string leakRuling(const Stack &Allocation, const Calls &Failures) {
  Origin From(Allocation, Failures);
  return ruling({Symptom::LostBlock, Allocation, Failures, {}, &From});
}

TEST(Blame, NullPointerGoesToTheCallerBehindAWrapper) {
  Calls Failures = {failure({XMalloc, call("load", 10, Dropped), Main}),
                    failure({call("log", 30, Checked), Main})};
  EXPECT_EQ(ruling({Symptom::NullPointer, {call("use", 20), Main}, Failures}),
            "unchecked result: load:10 after failure 0");
}

TEST(Blame, NullPointerAfterACheckStaysWhereItCrashed) {
  Calls Failures = {failure({call("load", 10, Checked), Main})};
  EXPECT_EQ(ruling({Symptom::NullPointer, {call("use", 20), Main}, Failures}),
            "faulting call: use:20 after failure 0");
}

TEST(Blame, StackOverflowDoesNotDependOnTheTopFrame) {
  Frame Odd = call("odd", 3), Even = call("even", 8);
  for (const Stack &Where : {Stack{Odd, Even, Odd, Even, Odd, Even, Main},
                             Stack{Even, Odd, Even, Odd, Even, Odd, Main}})
    EXPECT_EQ(ruling({Symptom::StackOverflow, Where, {}}),
              "recursion: even:0 after failure 0");
  EXPECT_EQ(ruling({Symptom::StackOverflow, {Odd, Main}, {}}),
            "whole function: odd:0 after failure 0");
}

TEST(Blame, AnAssertionInATinyFunctionIsNotPassedOver) {
  EXPECT_EQ(ruling({Symptom::DeliberateEnd, {XFree, Main}, {}}),
            "statement: xfree:5 after failure 0");
  EXPECT_EQ(ruling({Symptom::Other, {XFree, Main}, {}}),
            "faulting call: main:90 after failure 0");
}

TEST(Blame, DoubleFreeGoesToTheFreeOnTheErrorPath) {
  Calls Failures = {failure({call("grow", 10, Checked), Main})};
  Stack Again = {XFree, call("destroy", 40), Main};
  EXPECT_EQ(ruling({Symptom::DoubleFree,
                    Again,
                    Failures,
                    {{XFree, call("grow", 12), Main}}}),
            "free on the error path: grow:12 after failure 0");
  EXPECT_EQ(
      ruling(
          {Symptom::DoubleFree, Again, Failures, {{call("other", 50), Main}}}),
      "faulting call: destroy:40 after failure 0");
}

TEST(Blame, UseAfterFreeGoesToTheFreeIfThatIsKnown) {
  Stack Use = {call("use", 20), Main};
  EXPECT_EQ(
      ruling({Symptom::UseAfterFree, Use, {}, {{XFree, call("drop", 7)}}}),
      "earlier call: drop:7 after failure 0");
  EXPECT_EQ(ruling({Symptom::UseAfterFree, Use, {}, {Stack()}}),
            "faulting call: use:20 after failure 0");
}

TEST(Blame, HangsDoNotDependOnWhereTheThreadWasSampled) {
  Calls Failures = {failure({XMalloc, call("retry", 10, Checked), Main})};
  for (const Stack &Stuck : {Stack{call("retry", 11), Main},
                             Stack{call("nap", 3), call("retry", 12), Main}})
    EXPECT_EQ(ruling({Symptom::EndlessRetry, {}, Failures, {Stuck}}),
              "retry loop: retry:10 after failure 0");
  EXPECT_EQ(ruling({Symptom::Hang, {}, Failures}),
            "last failure: retry:10 after failure 0");
}

TEST(Blame, WrongOutputGoesToTheFirstFailureThatIsDropped) {
  FailedCall PassedOn =
      failure({XMalloc, call("parse", 10, Checked | Reported)});
  FailedCall Lost = failure({XMalloc, call("print", 30, Dropped), Main});
  EXPECT_EQ(ruling({Symptom::WrongOutput, {}, {PassedOn, Lost}}),
            "dropped failure: print:0 after failure 1");
  EXPECT_EQ(ruling({Symptom::WrongOutput, {}, {PassedOn}}),
            "unreported failure: parse:0 after failure 0");
}

TEST(Blame, ALeakGoesToItsOwnerAndTheNearestFailure) {
  Calls Failures = {failure({call("log", 30, Checked), call("main", 80)}),
                    failure({XMalloc, call("load", 12, Checked), Main})};
  EXPECT_EQ(leakRuling({XMalloc, call("load", 10, Checked), Main}, Failures),
            "owner: load:10 after failure 1");
}

TEST(Blame, ALeakedArgumentGoesToItsReceiverUnlessTheResultIsIgnored) {
  // As in `add(list, strdup(name))`, where add's own allocation fails.
  Stack Argument = {call("fill", 10, Dropped, 20), Main};
  auto Failures = [](uint8_t ResultOfAdd) {
    return Calls{failure({call("add", 3, Checked | Reported),
                          call("fill", 10, ResultOfAdd, 5), Main})};
  };
  EXPECT_EQ(leakRuling(Argument, Failures(Checked)),
            "receiver: add:0 after failure 0");
  EXPECT_EQ(leakRuling(Argument, Failures(Dropped)),
            "ignored result: fill:0 after failure 0");
}
