#include "MadeUpStacks.h"
#include "results/MakeReport.h"

#include "execution/RetryPolicy.h"
#include "report/Formats.h"
#include "report/Merge.h"
#include "sweep/Scheduler.h"
#include "trial/PointName.h"

#include <gtest/gtest.h>

using namespace ot;

static protocol::FailureSchedule point(uint64_t Context) {
  return protocol::FailureSchedule::of({0, Context, 1});
}

/// Three points, each in a context of its own.
static ResultTable emptyTable() {
  return ResultTable({{point(1), 1}, {point(2), 2}, {point(3), 3}});
}

static Trial trial(uint64_t Context, Outcome Result, bool Persistent = false) {
  Trial Run;
  Run.Config = trialConfig({}, point(Context), Persistent);
  Run.Judgement.Result = Result;
  return Run;
}

/// Each context has an error path of its own, to the same cause.
static Trial faulty(uint64_t Context, Kind What, bool Persistent = false) {
  Trial Run = trial(Context, Outcome::Faulty, Persistent);
  Diagnostic &Seen = Run.Judgement.Diagnostics.emplace_back();
  Seen.What = What;
  if (What == Kind::WrongOutput)
    Seen.WrongParts = {"log"};
  Seen.Cause = {call("load", 10)};
  Seen.ErrorPathStart = {call("load", 20 + Context)};
  Seen.Injected = {failure(Seen.ErrorPathStart)};
  Seen.Injected[0].Context = std::to_string(Context);
  return Run;
}

static Report reportOf(const ResultTable &Results) {
  return makeReport({}, Results, {}, {},
                    [](const protocol::RunConfig &Config, const std::string &) {
                      return pointName(Config.Schedule.first());
                    });
}

TEST(Results, TheReportDoesNotDependOnWhichTrialEndsFirst) {
  std::vector<size_t> Order = {0, 1, 2};
  std::set<std::string> Reports;
  do {
    ResultTable Results = emptyTable();
    for (size_t Index : Order)
      Results.record(Index,
                     {faulty(Index + 1, Kind::Leak, /*Persistent=*/!Index)});
    Report Result = reportOf(Results);
    ASSERT_EQ(Result.Findings.size(), 1U);
    const Finding &Leak = Result.Findings[0];
    EXPECT_EQ(Leak.Replay, "0-2-1");
    EXPECT_EQ(Leak.Trials, 3U);
    EXPECT_EQ(Leak.Injected.size(), 3U);
    // The lines cannot be read, so all three paths have the same fingerprint.
    EXPECT_EQ(Leak.Paths.size(), 3U);
    Reports.insert(writeJson(Result));
  } while (std::next_permutation(Order.begin(), Order.end()));
  EXPECT_EQ(Reports.size(), 1U);
}

TEST(Results, PartsThatOverlapKeepOnePathForEachLine) {
  ResultTable First = emptyTable(), Second = emptyTable();
  for (size_t Index : {0, 1}) {
    First.record(Index, {faulty(Index + 1, Kind::Leak)});
    Second.record(Index + 1, {faulty(Index + 2, Kind::Leak)});
  }
  std::vector<Finding> Merged = reportOf(First).Findings;
  mergeFindings(Merged, reportOf(Second).Findings);
  EXPECT_EQ(Merged.at(0).Paths.size(), 3U);
}

TEST(Results, OneCallThatFailsInTwoWaysIsListedTwice) {
  ResultTable Results = emptyTable();
  Trial Run = faulty(1, Kind::Leak);
  Results.record(0, {Run});
  Run.Judgement.Diagnostics[0].Injected[0].Context = "other";
  Run.Judgement.Diagnostics[0].Injected[0].How = Manner::Short;
  Results.record(1, {Run});
  EXPECT_EQ(reportOf(Results).Findings.at(0).Injected.size(), 2U);
}

TEST(Results, OnlyPointsThatWereJudgedInFullAreSavedForResuming) {
  ResultTable Results = emptyTable();
  Trial Unjudged = trial(2, Outcome::Incomplete, true);
  Unjudged.Judgement.Unjudged = {IncompleteReason::EndedUnseen};
  Results.record(
      0, {trial(1, Outcome::Recovered), trial(1, Outcome::GaveUp, true)});
  Results.record(1, {trial(2, Outcome::Handled), Unjudged});
  Results.Halted = Stop::Time;
  Report Result = reportOf(Results);
  EXPECT_EQ(Result.exitCode(), ExitIncomplete);
  EXPECT_EQ(Result.Tried, 2U);
  EXPECT_EQ(Result.count(Outcome::GaveUp), 1U);
  EXPECT_EQ(Result.incomplete(), 2U);

  EXPECT_EQ(Result.Resume.Judged, std::vector<std::string>{"0-1:1"});
  EXPECT_EQ(Result.Resume.Trials, 2U);
}

TEST(Results, UnsteadyOutputDropsWrongOutputAndNothingElse) {
  ResultTable Results = emptyTable();
  Results.record(0, {faulty(1, Kind::WrongOutput)});
  Results.record(1,
                 {faulty(2, Kind::WrongOutput), faulty(2, Kind::Leak, true)});
  Results.record(
      2, {faulty(3, Kind::WrongOutput), trial(3, Outcome::GaveUp, true)});
  EXPECT_EQ(reportOf(Results).Findings.size(), 2U);
  Results.UnsteadyParts = {"other"};
  EXPECT_EQ(reportOf(Results).Findings.size(), 2U);
  Results.UnsteadyParts = {"log"};
  Report Result = reportOf(Results);
  ASSERT_EQ(Result.Findings.size(), 1U);
  EXPECT_EQ(Result.Findings[0].What, Kind::Leak);
  EXPECT_EQ(Result.count(Outcome::Faulty), 1U);
  EXPECT_EQ(contextStates(Results), (ContextStates{{1, SiteState::Handled},
                                                   {2, SiteState::Faulty},
                                                   {3, SiteState::GaveUp}}));
}

TEST(Results, AFlakyFindingPutsOnlyItsOwnCopiesInDoubt) {
  ResultTable Results = emptyTable();
  Results.record(0, {faulty(1, Kind::Crash)});
  Results.record(1, {faulty(2, Kind::Leak)});
  Results.record(2, {faulty(3, Kind::Hang)});
  Results.Points[2].Rerun = NoFork::Requested;
  EXPECT_EQ(Results.forgetDoubtfulCopies(), 0U);
  for (const Sample *Each : Results.samples())
    if (Each->Seen.What != Kind::Leak)
      Results.Confirmations[Each->Seen.id()] = Confirmation::Flaky;
  EXPECT_EQ(Results.forgetDoubtfulCopies(), 1U);
  EXPECT_TRUE(Results.Points[0].Trials.empty());
  EXPECT_EQ(Results.samples().size(), 2U);
  EXPECT_EQ(Results.Confirmations.size(), 1U);
}

TEST(Results, WhatNoRerunConfirmsIsNotCharged) {
  ResultTable Results = emptyTable();
  Results.record(0, {faulty(1, Kind::Crash)});
  Results.record(1, {faulty(2, Kind::WrongOutput)});
  Results.record(2, {trial(3, Outcome::Recovered)});
  for (const Sample *Each : Results.samples())
    Results.Confirmations[Each->Seen.id()] = Confirmation::Flaky;
  Report Result = reportOf(Results);
  EXPECT_TRUE(Result.Findings.empty());
  EXPECT_EQ(Result.Notes.size(), 2U);
  EXPECT_EQ(Result.count(Outcome::Handled), 1U);
  EXPECT_EQ(Result.count(Outcome::Incomplete), 1U);
  EXPECT_EQ(Result.exitCode(), ExitIncomplete);
}

TEST(NextTrial, IsPersistentOnlyWhereALaterCallCouldFail) {
  auto Next = [](Failures Modes, const std::vector<Trial> &SoFar) {
    auto Config = nextTrial({}, Modes, {point(1), 1}, SoFar);
    return !Config ? "none" : Config->Persistent ? "persistent" : "once";
  };
  Trial Once = trial(1, Outcome::Handled),
        Persistent = trial(1, Outcome::Handled, true);
  EXPECT_STREQ(Next(Failures::Both, {}), "once");
  EXPECT_STREQ(Next(Failures::Persistent, {}), "persistent");
  EXPECT_STREQ(Next(Failures::Both, {Once}), "none");
  Once.MetLaterPoint = Persistent.MetLaterPoint = true;
  EXPECT_STREQ(Next(Failures::Both, {Once}), "persistent");
  EXPECT_STREQ(Next(Failures::Once, {Once}), "none");
  EXPECT_STREQ(Next(Failures::Both, {Once, Persistent}), "none");
}

TEST(RetryPolicy, GivesEachHangLongerOnceAndARunawayTheMachine) {
  RetryPolicy Policy(/*HasUsersTimeout=*/false);
  Trial Hang = faulty(1, Kind::Hang), Runaway = trial(1, Outcome::OverMemory);
  Runaway.Stopped = Stop::Memory;
  EXPECT_EQ(Policy.after(Attempt::Usual, Hang, true), Attempt::Generous);
  EXPECT_EQ(Policy.after(Attempt::Generous, Hang, true), std::nullopt);
  EXPECT_EQ(Policy.after(Attempt::Usual, Hang, true), std::nullopt);
  EXPECT_EQ(Policy.after(Attempt::Usual, Runaway, true), Attempt::Alone);
  EXPECT_EQ(Policy.after(Attempt::Alone, Runaway, true), std::nullopt);
}

TEST(RetryPolicy, StopsTheLaterTrialsOfAProvenLoopEarly) {
  RetryPolicy Policy(/*HasUsersTimeout=*/false);
  Trial Loop = faulty(1, Kind::Hang), Slow = trial(2, Outcome::Incomplete);
  Loop.Stopped = Slow.Stopped = Stop::Spinning;
  EXPECT_EQ(Policy.first(), Attempt::Usual);
  Policy.suspect(Loop);
  EXPECT_EQ(Policy.first(), Attempt::Brief);
  EXPECT_EQ(Policy.after(Attempt::Brief, Loop, true), Attempt::Generous);
  EXPECT_EQ(Policy.after(Attempt::Generous, Loop, true), std::nullopt);
  EXPECT_EQ(Policy.after(Attempt::Brief, Loop, true), std::nullopt);
  EXPECT_EQ(Policy.after(Attempt::Brief, Slow, true), Attempt::Usual);
}

TEST(Results, ListsAFaultOfManyFailuresUnderOneAtTheSamePlace) {
  auto Leak = [](const char *Id, unsigned Line, bool Persistent) {
    Finding Made;
    Made.Id = Id;
    Made.What = Kind::Leak;
    Made.Injected.emplace_back();
    Made.Persistent = Persistent;
    Made.Fault.Frames = {call("make", Line)};
    return Made;
  };
  std::vector<Finding> All = {
      Leak("once", 1, false), Leak("also once", 1, false),
      Leak("variant", 1, true), Leak("elsewhere", 2, true)};
  foldSymptoms(All);
  ASSERT_EQ(All.size(), 3U);
  ASSERT_EQ(All[0].Symptoms.size(), 1U);
  EXPECT_EQ(All[0].Symptoms[0].Id, "variant");
}
