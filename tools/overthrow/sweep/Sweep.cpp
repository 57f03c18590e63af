#include "sweep/Sweep.h"

#include "points/PointSet.h"

#include "report/Formats.h"
#include "results/MakeReport.h"
#include "support/Files.h"
#include "support/Text.h"
#include "sweep/Progress.h"
#include "sweep/Resume.h"
#include "sweep/Scheduler.h"
#include "trial/Emulator.h"
#include "trial/Setup.h"

#include <cmath>

namespace ot {

static void requirePoints(const SweepOptions &Options, const CleanRuns &Clean) {
  if (!seenContexts(Clean.Logs).empty())
    return;
  std::string Notes;
  for (const std::string &Note : buildNotes(Clean.First.Facts))
    Notes += fmt::format("note: {}\n", printable(Note));
  fail<NothingToSweep>(
      "'{}' reached no {} that could be failed. Give it input that makes it "
      "work, and compile its libraries with overthrow-cc too, with alloc among "
      "any --ot-modules; if it calls activateOverthrower, only its active, "
      "unpaused regions count, and if it marks its tests, only those.\n{}It {}",
      programName(Options.Command),
      Options.Calls.isDefault() ? "allocation" : "chosen call", Notes,
      describeEnding(Clean.First));
}

/// The points that `Result`, which may be resumed, has yet to judge.
static std::vector<SelectedPoint> pointsLeft(const SweepOptions &Options,
                                             TrialExecutor &Executor,
                                             Report &Result) {
  std::vector<SelectedPoint> All = selectPoints(Options, Executor.Clean.Logs,
                                                describeJudging(Options),
                                                Executor.Names, Result),
                             Left;
  PointSet Judged(Result.Resume.Judged);
  std::copy_if(All.begin(), All.end(), std::back_inserter(Left),
               [&](const SelectedPoint &Each) {
                 return !Judged.contains(Each.Chain.first());
               });
  // A few points may come and go with the address layout.
  if ((All.size() - Left.size()) * 10 < (Result.Tried - Result.Chained) * 9)
    fail("cannot resume from '{}': its points are not this sweep's; has the "
         "input, a filter or the shard changed?",
         Options.ResumePath);
  if (Result.Tried)
    Result.Notes.push_back(fmt::format("{} had judged {}", Options.ResumePath,
                                       counted(Result.Tried, "point")));
  return Left;
}

static void addWorkers(const SweepOptions &Options, TrialExecutor &Executor,
                       size_t Points, Report &Result) {
  size_t Wanted = Options.Jobs ? Options.Jobs
                               : Executor.Pool.Resources.workersFor(
                                     Executor.Clean.First.Ended.PeakBytes);
  if (std::string Conflict =
          Executor.startWorkers(std::clamp<size_t>(Points, 1, Wanted));
      !Conflict.empty())
    Result.Notes.push_back("trials ran one at a time, as " + Conflict);
  Result.Workers = Executor.Pool.size();
}

/// The user can still stop the sweep, so this does not wait for the report.
static void warnOfOutsiders(const CleanRuns &Clean, Progress &Line,
                            Report &Result) {
  auto Warn = [&](const std::string &Text) {
    Result.Notes.push_back(Text);
    Line.clear();
    fmt::print(stderr, "overthrow: warning: {}\n", printable(Text));
  };
  for (const std::string &Address : Clean.Shared.Servers)
    Warn(fmt::format("the command talks to {}, and what the trials send there "
                     "cannot be undone",
                     Address));
  for (const std::string &Target : Clean.First.Outside.Signalled)
    Warn(fmt::format(
        "the command signals {}, which each clean run does and no trial may",
        Target));
}

static void noteRefusedServers(const TrialExecutor &Executor, Report &Result) {
  constexpr size_t MaxNamed = 3;
  size_t Count = 0;
  for (const std::string &Address : Executor.RefusedServers)
    if (!isSystemService(Address) && Count++ < MaxNamed)
      Result.Notes.push_back(fmt::format(
          "a trial was kept from {}, which the clean run does not use",
          displayPath(Address)));
}

static void planRunningOn(const CleanRuns &Clean,
                          std::vector<SelectedPoint> &Points, Report &Result) {
  constexpr double BudgetSeconds = 32;
  bool HasScopes = Clean.Config.TestEnds[0] || Clean.Config.ForksTests ||
                   Clean.Logs[0].Processes[0].Test;
  if (Clean.Config.Tests != protocol::TestMode::CodeUnderTest || !HasScopes)
    return;
  // A power of two, so that most sweeps of a program choose alike.
  auto Affordable = static_cast<size_t>(std::exp2(
      std::floor(std::log2(BudgetSeconds / std::max(Clean.Seconds, 1e-4)))));
  if (size_t Left = chooseToRunOn(Points, std::max<size_t>(Affordable, 8)))
    Result.Notes.push_back(fmt::format(
        "the program is too long for every context to have a trial that runs "
        "on after its test, "
        "so damage that only later tests show was not looked for in {}",
        counted(Left, "context")));
}

void saveForRescue(const SweepOptions &Options, RunnerPool &Pool,
                   Report Partial) {
  Partial.Folder = startFolder();
  Partial.Unjudged.try_emplace(Incomplete::stopped(Stop::Interrupted));
  Pool.writeOnDeath(Options.RescuePath, writeJson(std::move(Partial)));
}

void leaveFiles(RunnerPool &Pool, Progress &Line,
                const std::function<bool(const Observation &)> &IsUsual,
                Report &Result) {
  Line.show("running the command once more, to leave its files");
  if (!Pool.leavePlainRun(IsUsual))
    Result.Notes.emplace_back("the files are as they began, since the last "
                              "run, which was to leave its own, was stopped");
}

static void sweepPoints(const SweepOptions &Options, TrialExecutor &Executor,
                        Progress &Line, const SuitePart *Part, Report &Result) {
  CleanRuns &Clean = Executor.Clean;
  if (!Part && (Options.NeedsBuildHash || !Options.ResumePath.empty()))
    identifyBuild(Options, Clean.Logs, Result.Resume);
  requirePoints(Options, Clean);
  std::vector<SelectedPoint> Points = pointsLeft(Options, Executor, Result);
  if (Part && Points.empty())
    return;
  Clean.findTestEnds();
  planRunningOn(Clean, Points, Result);
  if (Part)
    Part->Narrow(Points);
  warnOfOutsiders(Clean, Line, Result);
  addWorkers(Options, Executor, Points.size(), Result);
  auto ReportOn = [&](const ResultTable &Results) {
    return makeReport(
        Result, Results, Clean.Config, Clean.Faults,
        [&](const protocol::RunConfig &Config, const std::string &Selector) {
          return Part ? Part->WriteReplay(Executor, Config, Selector)
                      : Executor.replayFor(Config, Selector);
        });
  };
  Checkpointer Save = [&](const ResultTable &SoFar) {
    Part ? Part->Save(ReportOn(SoFar))
         : saveForRescue(Options, Executor.Pool, ReportOn(SoFar));
  };
  ResultTable Results = tryPoints(Options, Executor, Points, Line,
                                  Options.RescuePath.empty() ? nullptr : Save);
  Result = ReportOn(Results);
  noteRefusedServers(Executor, Result);
  // A sweep that was cut short leaves the files as --resume needs them.
  if (!Part && Results.Halted == Stop::None)
    leaveFiles(
        Executor.Pool, Line,
        [&](const Observation &Run) {
          return Clean.TrialJudge.expected().isMetBy(Run);
        },
        Result);
  mapSites(Clean.Logs, Results.Explored, contextStates(Results), Executor.Names,
           Result);
}

Report sweepWhole(const SweepOptions &Options, RunnerPool &Pool, Progress &Line,
                  Report Result, const SuitePart *Part) {
  Stopwatch Elapsed;
  Result.Command = Options.Command;
  Result.OnlyAllocations = Options.Calls.isDefault();
  if (Options.Own.Count)
    Result.Shards = {Options.Own.Count, {Options.Own.Index}, 0, ""};

  Line.show("running the command with nothing failed");
  // Its arguments may name temporary files.
  TrialExecutor Executor(Options, Pool,
                         Options.InSuite ? std::optional(true) : std::nullopt);
  const CleanRuns &Clean = Executor.Clean;
  if (Clean.Stopped == Stop::None) {
    sweepPoints(Options, Executor, Line, Part, Result);
  } else {
    Result.Unjudged[Incomplete::stopped(Clean.Stopped,
                                        IncompleteReason::CleanRunStopped)] = 0;
    if (Result.Tried)
      Result.Notes.push_back("this only repeats " + Options.ResumePath +
                             ", and the program may have changed since");
  }
  Result.Notes.insert(Result.Notes.begin(), Clean.Notes.begin(),
                      Clean.Notes.end());
  Result.IsSuite = !Executor.Names.testCode().empty();
  Result.Seconds = Elapsed.seconds();
  return Result;
}

} // namespace ot
