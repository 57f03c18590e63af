#include "sweep/ForkEngine.h"

#include "execution/Profiles.h"
#include "trial/Emulator.h"

#include <algorithm>

namespace ot {

using protocol::ForkReply;
using protocol::Obstacle;

std::optional<NoFork> whyNotFork(const SweepOptions &Options,
                                 const CleanRuns &Clean, size_t Points) {
  constexpr size_t MinPoints = 3;
  if (Options.EngineChoice == Engine::Rerun)
    return NoFork::Requested;
  if (runsWindowsPrograms(Options.Command))
    return NoFork::Windows;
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

bool shouldSharePass(const CleanRuns &Clean, size_t Points) {
  // A snapshot is one more fork, and then the original copies each page that it
  // writes to.
  constexpr double ForkSeconds = 0.0006, SecondsPerMegabyte = 0.00015;
  double Snapshot =
      ForkSeconds + SecondsPerMegabyte * (Clean.First.Ended.PeakBytes >> 20);
  // Passes run side by side, but snapshots are taken one after another.
  return Clean.Shared.ChangesNothing && Points * Snapshot < Clean.Seconds / 4;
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

ForkReply ForkEngine::onCopy(WorkerState &Own, size_t Index,
                             const Observation &Run, Obstacle Stopped) {
  std::lock_guard Guard(Mutex);
  // The program can overwrite the channel, and so name any point.
  if (!Points[Index].awaitsPass())
    return ForkReply::StopForking;
  std::vector<Trial> &Trials = Own.Trials;
  bool WasEarly = std::exchange(Own.IsStoppedEarly, false);
  if (Stopped == Obstacle::None) {
    Trials.push_back(Executor.judge(Run, earlierFaults(Points[Index], Trials)));
    bool Spun = Run.Stopped == Stop::Spinning;
    if (Spun && !WasEarly)
      Executor.Retries.suspect(Trials.back());
    if (Spun)
      Own.IsPatient = !Executor.Retries.isKnownHang(Trials.back());
    // A fresh process has the last word on anything that is in doubt.
    if (Trials.back().Judgement.Unjudged || (Spun && Own.IsPatient))
      Stopped = Obstacle::Killed;
    else if (nextTrial(Base, Options.Modes, Points[Index], Trials))
      return ForkReply::Again;
  }
  if (Stopped == Obstacle::None) {
    Record(Index, Trials);
    JudgedCopies += Trials.size();
  } else {
    Points[Index].Rerun = Stopped;
    WastedSeconds += Run.Seconds;
    ++WastedCopies;
  }
  Trials.clear();
  if (Stopped == Obstacle::Unsupported)
    Abandoned = Stopped;
  else if (!stillPays())
    Abandoned = NoFork::TooCostly;
  // The rest of the run matters only if it tidies up what the sandbox cannot
  // undo, and a copy would have been stopped there.
  if (Stopped == Obstacle::None && ++JudgedPoints == Share.size() &&
      Executor.Clean.Shared.Servers.empty())
    return ForkReply::Finish;
  return Abandoned ? ForkReply::StopForking : ForkReply::GoOn;
}

CopyHandler ForkEngine::handlerFor(WorkerState &Own) {
  auto OnCopy = [&](size_t Place, const Observation &Run, Obstacle Stopped) {
    return onCopy(Own, Share[Place], Run, Stopped);
  };
  auto IsOverdue = [&](double Seconds) {
    bool IsDue = !Own.IsPatient && Executor.Retries.first() == Attempt::Brief &&
                 Seconds > Executor.Clean.BriefCpuSeconds;
    Own.IsStoppedEarly |= IsDue;
    return IsDue;
  };
  return {OnCopy, IsOverdue};
}

void ForkEngine::fillQueue(uint32_t Prefix) {
  std::stable_sort(Share.begin(), Share.end(), [&](size_t A, size_t B) {
    return Points[A].Chain.Points[Prefix] < Points[B].Chain.Points[Prefix];
  });
  for (size_t Index : Share) {
    if (Queue.Points.size() == protocol::MaxForkPoints ||
        Queue.Sequels.size() == protocol::MaxSequels)
      break;
    const protocol::FailureSchedule &Chain = Points[Index].Chain;
    protocol::ForkPoint &Added = Queue.Points.emplace_back();
    Added.Where = Chain.Points[Prefix];
    Added.RunsOn = Points[Index].RunsOn;
    if (Prefix + 1 < Chain.Length) {
      Added.Sequel = Queue.Sequels.size();
      Queue.Sequels.push_back(Chain.part(Prefix + 1, Chain.Length));
    }
  }
  Queue.StartsPersistent =
      nextTrial(Base, Options.Modes, Points[Share[0]], {})->Persistent;
}

Stop ForkEngine::run(size_t Worker, std::vector<size_t> Indexes,
                     uint32_t Prefix) {
  Share = std::move(Indexes);
  fillQueue(Prefix);
  std::vector<WorkerState> Workers(
      Worker == RunnerPool::Together ? Executor.Pool.size() : 1);
  for (WorkerState &Each : Workers)
    Queue.Handlers.push_back(handlerFor(Each));
  protocol::RunConfig Config = Base;
  Config.Schedule = Points[Share[0]].Chain.part(0, Prefix);
  Stop Stopped =
      Executor.Pool.runForking(Worker, Config, Executor.Clean.Usual, Queue);

  for (size_t Place = 0; Place < Share.size(); ++Place) {
    PointResult &Point = Points[Share[Place]];
    if (!Point.awaitsPass())
      continue;
    if (Place < Queue.Points.size() &&
        Queue.Points[Place].Refused != Obstacle::None)
      Point.Rerun = Queue.Points[Place].Refused;
    else if (Abandoned || !couldNotShare())
      Point.Rerun = Abandoned.value_or(Obstacle::None);
  }
  return Stopped;
}

} // namespace ot
