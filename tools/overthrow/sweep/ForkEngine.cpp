#include "sweep/ForkEngine.h"

#include "execution/Profiles.h"

#include <algorithm>

namespace ot {

using protocol::ForkReply;
using protocol::Obstacle;

std::optional<NoFork> whyNotFork(const SweepOptions &Options,
                                 const CleanRuns &Clean, size_t Points) {
  constexpr size_t MinPoints = 3;
  if (Options.EngineChoice == Engine::Rerun)
    return NoFork::Requested;
  if (!Options.JudgeCommand.empty())
    return NoFork::NeedsWholeRuns;
  if (Options.NoSandbox)
    return NoFork::NoSandbox;
  if (Clean.First.Outside.HasUnforkableMemory)
    return NoFork::UnforkableMemory;
  if (Profiles::existIn(Options.ProfileFolder))
    return NoFork::Coverage;
  if (Clean.First.Ended.HadOrphans)
    return NoFork::Orphans;
  if (Options.EngineChoice == Engine::Auto && Points < MinPoints)
    return NoFork::FewPoints;
  return std::nullopt;
}

/// A copy that is stopped has cost its time for nothing. One that is not has
/// saved a fresh process, which on average runs at least half of the command.
bool ForkEngine::stillPays() const {
  constexpr size_t MinTries = 4;
  constexpr double AffordableShare = 0.03;
  double Saving = Executor.Clean.Seconds / 2;
  return Options.EngineChoice == Engine::Fork || WastedCopies < MinTries ||
         WastedSeconds - JudgedCopies * Saving <
             AffordableShare * Share.size() * Saving;
}

std::optional<protocol::RunConfig> ForkEngine::next(size_t Index) const {
  return nextTrial(Executor.Clean.Config, Options.Modes, Points[Index], Trials);
}

ForkReply ForkEngine::onCopy(size_t Index, const Observation &Run,
                             Obstacle Stopped) {
  // The program can overwrite the channel, and so name any point.
  if (Points[Index].Rerun || !Points[Index].Trials.empty())
    return ForkReply::StopForking;
  double Seconds = SinceCopy.lap();
  if (Stopped == Obstacle::None) {
    Trials.push_back(
        Executor.judge(Run, Trials.empty() ? nullptr : &Trials[0].Judgement));
    // A fresh process has the last word on anything that is in doubt.
    if (Trials.back().Judgement.Unjudged)
      Stopped = Obstacle::Killed;
    else if (next(Index))
      return ForkReply::Again;
  }
  if (Stopped == Obstacle::None) {
    Record(Index, Trials);
    JudgedCopies += Trials.size();
  } else {
    Points[Index].Rerun = Stopped;
    WastedSeconds += Seconds;
    ++WastedCopies;
  }
  Trials.clear();
  if (Stopped == Obstacle::Unsupported)
    Abandoned = Stopped;
  else if (!stillPays())
    Abandoned = NoFork::TooCostly;
  return Abandoned ? ForkReply::StopForking : ForkReply::GoOn;
}

Stop ForkEngine::run(size_t Worker, std::vector<size_t> Indexes) {
  Share = std::move(Indexes);
  std::sort(Share.begin(), Share.end(), [&](size_t A, size_t B) {
    return Points[A].Where < Points[B].Where;
  });
  ForkQueue Queue;
  for (size_t Index : Share)
    if (Queue.Points.size() < protocol::MaxForkPoints)
      Queue.Points.push_back(
          {Points[Index].Where, 0, 0, Obstacle::None, Points[Index].RunsOn});
  Queue.StartsPersistent = next(Share[0])->Persistent;
  Queue.OnCopy = [&](size_t Place, const Observation &Run, Obstacle Stopped) {
    return onCopy(Share[Place], Run, Stopped);
  };
  Stop Stopped = Executor.Pool.runForking(Worker, Executor.Clean.Config,
                                          Executor.Clean.Usual, Queue);

  for (size_t Place = 0; Place < Share.size(); ++Place) {
    PointResult &Point = Points[Share[Place]];
    Obstacle Refusal = Place < Queue.Points.size() ? Queue.Points[Place].Refused
                                                   : Obstacle::None;
    if (Point.Trials.empty() && !Point.Rerun)
      Point.Rerun =
          Refusal == Obstacle::None ? Abandoned.value_or(Refusal) : Refusal;
  }
  return Stopped;
}

} // namespace ot
