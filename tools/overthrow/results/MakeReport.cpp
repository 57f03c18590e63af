#include "results/MakeReport.h"

#include "judge/Findings.h"
#include "points/PointSet.h"
#include "report/Merge.h"
#include "results/SameLeaks.h"
#include "support/Text.h"

namespace ot {

static const char *describe(const RerunReason &Why) {
  static constexpr const char *Words[] = {
      "--engine rerun asks for it",
      "a program for Windows cannot fork",
      "--judge needs whole runs",
      "--no-sandbox leaves a copy's changes in place",
      "the program has memory that a fork would wipe or leave out",
      "each trial writes a coverage profile",
      "processes outlive the command",
      "forking does not pay for so few",
      "forking had stopped paying",
      "a fresh process did not confirm what a copy showed"};
  static_assert(std::size(Words) ==
                static_cast<size_t>(NoFork::Unconfirmed) + 1);
  if (const auto *Obstacle = std::get_if<protocol::Obstacle>(&Why))
    return describeObstacle(*Obstacle);
  return Words[static_cast<size_t>(std::get<NoFork>(Why))];
}

/// The worst of the point's trials.
static TrialResult summarize(const PointResult &Point,
                             const ResultTable &Results,
                             bool HasTests = false) {
  TrialResult Worst{};
  for (TrialResult Each : Point.Trials) {
    bool IsCharged = false, IsInDoubt = false;
    for (const auto &[Id, WrongParts] : Each.Faults) {
      IsCharged |= !Results.isFlaky(Id) && !Results.areUnsteady(WrongParts);
      IsInDoubt |= WrongParts.empty();
    }
    if (Each.Result == Outcome::Faulty && !IsCharged) {
      if (IsInDoubt)
        Each.Unjudged = {HasTests ? IncompleteReason::FlakyTest
                                  : IncompleteReason::NotRepeated};
      Each.Result = Each.Unjudged ? Outcome::Incomplete : Outcome::Handled;
    }
    Worst.Result = std::max(Worst.Result, Each.Result);
    if (Each.Unjudged)
      Worst.Unjudged = Each.Unjudged;
  }
  return Worst;
}

/// What a rerun does not confirm is not charged to the failure. In a test
/// suite, the likeliest cause is a flaky test.
static void setFlakyApart(Report &Result, bool HasTests) {
  std::vector<Finding> &All = Result.Findings;
  auto Flaky = std::stable_partition(
      All.begin(), All.end(), [](const Finding &Each) { return !Each.Flaky; });
  if (HasTests)
    mergeFindings(Result.OfTests, {Flaky, All.end()});
  for (auto Each = Flaky; !HasTests && Each != All.end(); ++Each)
    Result.Notes.push_back(
        fmt::format("a rerun did not confirm this trial's {} ({}), so it is no "
                    "finding: {}",
                    kindName(Each->What), Each->Summary, Each->Replay));
  All.erase(Flaky, All.end());
}

static void addFindings(Report &Result, Report New, const ResultTable &Results,
                        const ReplayWriter &Replay, bool HasTests) {
  Sources Files;
  for (const Sample *Each : Results.samples()) {
    if (Results.Unrepeated.count(Each) && !Results.isFlaky(Each->Seen.id()))
      continue;
    Finding &Added =
        (New.*Each->List).emplace_back(toFinding(Each->Seen, Files));
    Added.Trials = Each->Trials;
    Added.Order = Each->Order;
    Added.Persistent = Each->Config.Persistent;
    protocol::RunConfig Shortest = Each->Config;
    Shortest.RunsOn &= !Results.ShownInTest.count(Added.Id);
    Added.Replay = Replay(Shortest, Each->Seen.Selector);
  }
  for (auto List : {&Report::Findings, &Report::OfTests, &Report::Reachable})
    mergeFindings(Result.*List, New.*List);
  uint64_t Unconfirmed = 0;
  for (Finding &Each : Result.Findings)
    if (auto Known = Results.Confirmations.find(Each.Id);
        Known != Results.Confirmations.end()) {
      Each.Flaky = Known->second == Confirmation::Flaky;
      Unconfirmed += Known->second == Confirmation::Unfinished;
    }
  setFlakyApart(Result, HasTests);
  linkSameLeaks(Results, Result.Findings);
  if (Unconfirmed)
    Result.Notes.push_back("no rerun could be finished to confirm " +
                           counted(Unconfirmed, "finding"));
}

Report makeReport(Report Result, const ResultTable &Results,
                  const protocol::RunConfig &Clean, const Verdict &CleanFaults,
                  const ReplayWriter &Replay) {
  constexpr size_t MaxNamed = 3;
  size_t Runaways = 0;
  bool HasTests = Clean.Tests == protocol::TestMode::CodeUnderTest;
  if (CleanFaults.Unjudged)
    Result.Unjudged.try_emplace(*CleanFaults.Unjudged);
  PointSet Judged(Result.Resume.Judged);
  Result.Chosen += Results.Points.size();
  // A resumed sweep tries a point again unless all its chains were judged.
  PointSet Unfinished;
  for (const auto &[Key, Each] : Results.Discoveries)
    Unfinished.insert(Results.Points[Each.Finder].Chain.first());
  for (const PointResult &Point : Results.Points)
    if (Point.Trials.empty() || summarize(Point, Results).Unjudged)
      Unfinished.insert(Point.Chain.first());
  for (const PointResult &Point : Results.Points) {
    bool IsChained = Point.Chain.Length > 1;
    Result.Chained += IsChained;
    if (Point.Trials.empty()) {
      ++Result.count(Outcome::Incomplete);
      ++Result.Unjudged[Incomplete::stopped(Results.Halted)];
      continue;
    }
    TrialResult Worst = summarize(Point, Results, HasTests);
    ++Result.Tried;
    ++Result.count(Worst.Result);
    if (Worst.Unjudged)
      ++Result.Unjudged[*Worst.Unjudged];
    if (!Unfinished.contains(Point.Chain.first())) {
      Judged.insert(Point.Chain.first());
      Result.Resume.Chained += IsChained;
      Result.Resume.Trials += Point.Trials.size();
      ++Result.Resume.Outcomes[static_cast<size_t>(Worst.Result)];
    }
    Result.Trials += Point.Trials.size();
    if (Point.Rerun)
      ++Result.Rerun[describe(*Point.Rerun)];
    else
      Result.Forked += Point.Trials.size();
    if (const TrialResult &Last = Point.Trials.back();
        Last.Result == Outcome::OverMemory && Runaways++ < MaxNamed)
      Result.Notes.push_back(
          "this trial was stopped for memory: " +
          Replay(trialConfig(Clean, Point.Chain, Last.Persistent), ""));
  }
  Result.Resume.Judged = Judged.save();
  addFindings(Result, reportOnRun(CleanFaults, Replay(Clean, "")), Results,
              Replay, HasTests);
  return Result;
}

ContextStates contextStates(const ResultTable &Results) {
  ContextStates States;
  for (const PointResult &Point : Results.Points) {
    if (Point.Trials.empty())
      continue;
    Outcome Worst = summarize(Point, Results).Result;
    SiteState &State = States[Point.Chain.last().Context];
    State = std::max(State, Worst == Outcome::Faulty   ? SiteState::Faulty
                            : Worst > Outcome::GaveUp  ? SiteState::Incomplete
                            : Worst == Outcome::GaveUp ? SiteState::GaveUp
                                                       : SiteState::Handled);
  }
  return States;
}

} // namespace ot
