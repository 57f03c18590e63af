#include "judge/Judge.h"
#include "MadeUpStacks.h"

#include <gtest/gtest.h>

#include <csignal>

using namespace ot;
using namespace __ot;
using protocol::BlockFate;

namespace {

/// Its records name made-up stacks by number.
class Judging : public testing::Test, Symbols {
protected:
  void SetUp() override {
    Clean.Out.append("right\n");
    ProcessLog &Process = Clean.Facts.Processes.emplace_back();
    Process.Exit.emplace();
    Process.Checked = "";
    Run = Clean;
    failAt({call("load", 12, Checked), Main});
  }

  RawPlace at(Stack Frames) {
    Stacks.push_back(std::move(Frames));
    return {{Stacks.size() - 1}, ""};
  }
  ProcessLog &process() { return Run.Facts.Processes[0]; }
  void failAt(Stack Frames) {
    process().Injections.push_back(
        {{Stacks.size(), 0, 8, 100}, at(std::move(Frames))});
  }
  void lose(Observation &In, unsigned Line, const char *Function = "load") {
    In.Facts.Processes[0].Blocks.push_back(
        {{BlockFate::Lost, Line, 0, 1, 1, 16, Line, false, false},
         at({call(Function, Line, Checked), Main})});
  }
  void exitWith(int Status) {
    Run.Ended.Status = Status << 8;
    process().Exit->Status = Status;
  }
  void dieOf(int Signal, Stack Frames) {
    process().Signals.push_back(
        {{1, static_cast<uint64_t>(Signal), 1, 0, 1 << 30, 0, {}, 0},
         at(std::move(Frames))});
    process().Exit.reset();
    process().Checked.reset();
    Run.Ended.Status = Signal;
  }
  Verdict judge(bool Strict = false) {
    Judge Rules(*this, Strict);
    Rules.acceptCleanRun(Clean);
    Rules.expected().learn(Clean);
    return Rules.judgeTrial(Run);
  }
  std::string faults() {
    std::string Text;
    for (const Diagnostic &Each : judge().Diagnostics)
      Text += fmt::format("{} {};", kindName(Each.What), top(Each.Cause));
    return Text;
  }
  IncompleteReason whyIncomplete() {
    Verdict Judgement = judge();
    EXPECT_EQ(Judgement.Result, Outcome::Incomplete);
    return Judgement.Unjudged.value().Reason;
  }

  const Frame Main = call("main", 90);
  Observation Clean, Run;

private:
  Stack resolve(const RawPlace &Where) override {
    return Where.Frames.empty() ? Stack() : Stacks.at(Where.Frames[0]);
  }
  std::vector<Stack> Stacks;
};

} // namespace

TEST_F(Judging, TellsRecoveryFromAReportedFailure) {
  EXPECT_EQ(judge().Result, Outcome::Recovered);
  exitWith(1);
  EXPECT_EQ(judge().Result, Outcome::Handled);
}

TEST_F(Judging, OtherOutputIsWrongOnlyWithTheCleanStatus) {
  Run.Out.append("more\n");
  EXPECT_EQ(faults(), "wrong-output load:0;");
  exitWith(1);
  EXPECT_EQ(faults(), "");
}

TEST_F(Judging, GivingUpIsAFaultOnlyIfStrict) {
  Frame Abort = call("abort", 0);
  Abort.IsUsers = false;
  dieOf(SIGABRT, {Abort, call("load", 13), Main});
  EXPECT_EQ(judge().Result, Outcome::GaveUp);
  EXPECT_EQ(judge(/*Strict=*/true).Result, Outcome::Faulty);
}

TEST_F(Judging, ACrashHidesLeaksAndWrongOutput) {
  lose(Run, 10);
  Run.Out.append("more\n");
  dieOf(SIGSEGV, {call("use", 20), Main});
  EXPECT_EQ(faults(), "crash use:20;");
}

TEST_F(Judging, BlocksThatOneFunctionLosesAreOneLeak) {
  lose(Run, 11);
  lose(Run, 10);
  EXPECT_EQ(faults(), "leak load:10;");
  EXPECT_EQ(judge().Diagnostics.at(0).Summary, "32 bytes in 2 blocks");
  // That call had returned, so its caller has lost the block.
  lose(Run, 40, "setUp");
  EXPECT_EQ(faults(), "leak load:10;leak main:90;");
}

TEST_F(Judging, ALeakOfTheCleanRunIsNotHeldAgainstATrial) {
  lose(Clean, 10);
  lose(Run, 10);
  EXPECT_EQ(faults(), "");
}

TEST_F(Judging, AFunctionThatCallsExitHasNotLostItsBlock) {
  lose(Run, 10);
  exitWith(1);
  process().Exit->How = protocol::ExitKind::ExitBelowMain;
  process().Exit->Where = at({call("die", 3), call("load", 13), Main});
  EXPECT_EQ(faults(), "");
  process().Exit->Where = at({call("die", 3), call("main", 91)});
  EXPECT_EQ(faults(), "leak load:10;");
}

TEST_F(Judging, AProcessThatSkipsItsChecksIsNotClean) {
  process().Checked.reset();
  EXPECT_EQ(whyIncomplete(), IncompleteReason::EndedUnseen);
  Run.Ended.KilledOrphans = true;
  EXPECT_EQ(whyIncomplete(), IncompleteReason::OutlivedCommand);
  Run.Ended.Status = SIGTERM;
  EXPECT_EQ(whyIncomplete(), IncompleteReason::Signalled);
}

TEST_F(Judging, DamagedRecordsAndMissedPointsAreNotClean) {
  Run.Facts.Damaged = true;
  EXPECT_EQ(whyIncomplete(), IncompleteReason::RecordsDamaged);
  Run = Clean;
  EXPECT_EQ(whyIncomplete(), IncompleteReason::PointNotReached);
}
