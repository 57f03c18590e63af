#include "sweep/ForkEngine.h"

#include "sweep/Profiles.h"

#include <algorithm>

namespace ot {

using protocol::ForkReply;
using protocol::Obstacle;

std::string whyNotFork(const SweepOptions &Options, const Bench &Trials,
                       size_t Points) {
  constexpr size_t FewPoints = 3;
  if (Options.Chosen == Engine::Rerun)
    return "--engine rerun asks for it";
  if (!Options.ComparedFiles.empty() || !Options.JudgeCommand.empty())
    return "--compare and --judge need whole runs";
  if (Profiles::existIn(Options.ProfileFolder))
    return "each trial writes a coverage profile";
  if (Trials.cleanRun().Ended.HadOrphans)
    return "processes outlive the command";
  if (Options.Chosen == Engine::Auto && Points < FewPoints)
    return "forking does not pay for so few";
  return "";
}

/// A copy that is stopped has cost its time for nothing. One that is not has
/// saved a fresh process, which on average runs at least half of the command.
bool ForkEngine::stillPays() const {
  constexpr size_t MinTries = 4;
  constexpr double AffordableShare = 0.03;
  double Fresh = Trials.cleanSeconds() / 2;
  return Options.Chosen == Engine::Fork || Wasted < MinTries ||
         Spent - Judged * Fresh < AffordableShare * Places.size() * Fresh;
}

ForkReply ForkEngine::onCopy(size_t Index, const Observation &Run,
                             Obstacle Stopped) {
  double Seconds = SinceCopy.lap();
  if (Stopped == Obstacle::None) {
    Tried Judgement =
        Trials.judge(Run, Current.empty() ? nullptr : &Current[0].Decided);
    // A fresh process has the last word on anything that is in doubt.
    if (!Judgement.Decided.Shortcoming.empty())
      Stopped = Obstacle::Killed;
    Current.push_back(std::move(Judgement));
  }
  if (Stopped == Obstacle::None && Options.Modes == Failures::Both &&
      Current.size() == 1 && Current[0].WentOn)
    return ForkReply::Again;

  Fates[Index] = Stopped;
  if (Stopped == Obstacle::None) {
    Take(Places[Index], Current);
    Judged += Current.size();
  } else {
    Spent += Seconds;
    ++Wasted;
  }
  Current.clear();
  GaveUp = !stillPays();
  return GaveUp || Stopped == Obstacle::Unsupported ? ForkReply::StopForking
                                                    : ForkReply::GoOn;
}

Stop ForkEngine::run(Runner &On, const std::vector<protocol::Point> &Points,
                     std::vector<size_t> Share) {
  Places = std::move(Share);
  std::sort(Places.begin(), Places.end(),
            [&](size_t A, size_t B) { return Points[A] < Points[B]; });
  Fates.assign(Places.size(), std::nullopt);
  ForkQueue Queue;
  for (size_t Index = 0;
       Index < std::min(Places.size(), protocol::MaxForkPoints); ++Index)
    Queue.Points.push_back({Points[Places[Index]]});
  Queue.StartsPersistent = Options.Modes == Failures::Persistent;
  Queue.OnCopy = [&](size_t Index, const Observation &Run, Obstacle Stopped) {
    return Fates[Index] ? ForkReply::StopForking : onCopy(Index, Run, Stopped);
  };
  Stop Stopped = Trials.runForking(On, Queue);

  bool Unsupported =
      std::count(Fates.begin(), Fates.end(), Obstacle::Unsupported);
  for (size_t Index = 0; Index < Places.size(); ++Index) {
    if (Fates[Index] == Obstacle::None)
      continue;
    Obstacle Why = Fates[Index].value_or(Unsupported ? Obstacle::Unsupported
                                         : Index < Queue.Points.size()
                                             ? Queue.Points[Index].Refused
                                             : Obstacle::None);
    Left.emplace_back(Places[Index], Why == Obstacle::None && GaveUp
                                         ? "forking had stopped paying"
                                         : describeObstacle(Why));
  }
  return Stopped;
}

} // namespace ot
