#include "sweep/Sweep.h"

#include "points/PointSet.h"

#include "results/MakeReport.h"
#include "support/Text.h"
#include "sweep/Progress.h"
#include "sweep/Resume.h"
#include "sweep/Scheduler.h"
#include "trial/Setup.h"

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
      Options.Command[0],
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
  std::copy_if(
      All.begin(), All.end(), std::back_inserter(Left),
      [&](const SelectedPoint &Each) { return !Judged.contains(Each.Where); });
  // A few points may come and go with the address layout.
  if ((All.size() - Left.size()) * 10 < Result.Tried * 9)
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
  const CleanRuns &Clean = Executor.Clean;
  size_t Wanted = std::clamp<size_t>(
      Points, 1,
      Options.Jobs
          ? Options.Jobs
          : Executor.Pool.Resources.workersFor(Clean.First.Ended.PeakBytes));
  if (Wanted == 1 || Clean.Conflict.empty() ||
      (Options.Independent && Options.ComparedFiles.empty()))
    Executor.Pool.grow(Result.Workers = Wanted);
  else
    Result.Notes.push_back("trials ran one at a time, as " + Clean.Conflict);
}

static void sweepPoints(const SweepOptions &Options, TrialExecutor &Executor,
                        Progress &Line, Report &Result) {
  const CleanRuns &Clean = Executor.Clean;
  if (Options.NeedsBuildHash || !Options.ResumePath.empty())
    identifyBuild(Options, Clean.Logs, Result.Resume);
  requirePoints(Options, Clean);
  std::vector<SelectedPoint> Points = pointsLeft(Options, Executor, Result);
  addWorkers(Options, Executor, Points.size(), Result);
  ResultTable Results = tryPoints(Options, Executor, Points, Line);

  auto Replay = [&](const protocol::RunConfig &Config) {
    return Executor.replayFor(Config);
  };
  Result = makeReport(std::move(Result), Results, Clean.Config, Clean.Faults,
                      Replay);
  mapSites(Clean.Logs, contextStates(Results), Executor.Names, Result);
}

Report sweep(const SweepOptions &Options) {
  Stopwatch Elapsed;
  Report Result = startingReport(Options);
  Result.Command = Options.Command;
  Result.OnlyAllocations = Options.Calls.isDefault();
  if (Options.Own.Count)
    Result.Shards = {Options.Own.Count, {Options.Own.Index}, 0, ""};

  Progress Line;
  Line.show("running the command with nothing failed");
  TrialExecutor Executor(Options);
  const CleanRuns &Clean = Executor.Clean;
  if (Clean.Stopped == Stop::None) {
    sweepPoints(Options, Executor, Line, Result);
  } else {
    Result.Unjudged[Incomplete::stopped(Clean.Stopped,
                                        IncompleteReason::CleanRunStopped)] = 0;
    if (Result.Tried)
      Result.Notes.push_back("this only repeats " + Options.ResumePath +
                             ", and the program may have changed since");
  }
  Result.Notes.insert(Result.Notes.begin(), Clean.Notes.begin(),
                      Clean.Notes.end());
  Result.Seconds = Elapsed.seconds();
  return Result;
}

} // namespace ot
