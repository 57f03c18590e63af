#include "results/ResultTable.h"

#include <algorithm>

namespace ot {

ResultTable::ResultTable(const std::vector<SelectedPoint> &Selected) {
  for (const SelectedPoint &Each : Selected)
    Points.push_back({Each});
}

/// Diagnostics with equal keys add nothing to a finding but their count.
static std::string keyOf(const Diagnostic &Seen,
                         std::vector<Finding> Report::*List) {
  // There are many of these, and one example of each will do.
  if (List == &Report::OfTests)
    return Seen.id();
  std::string Key =
      fmt::format("{} {} {}", Seen.id(), List == &Report::Reachable,
                  Seen.Test.value_or(""));
  for (const FailedCall &Each : Seen.Injected)
    Key += "\n" + Each.Context;
  for (const Frame &Each : Seen.ErrorPathStart)
    Key += fmt::format("\n{}:{}", Each.Function, Each.Line);
  for (const std::string &Part : Seen.WrongParts)
    Key += "\n" + Part;
  return Key;
}

void ResultTable::noteDiscoveries(size_t Index,
                                  const std::vector<Trial> &Trials) {
  const Trial &Once = Trials[0];
  // What comes after a hang or a stop is chance.
  if (Once.Found.empty() || Once.Stopped != Stop::None ||
      Once.Judgement.Unjudged)
    return;
  std::shared_ptr<Verdict> Faults;
  if (Points[Index].Before)
    Faults = std::make_shared<Verdict>(*Points[Index].Before);
  for (const Trial &Run : Trials)
    for (const Diagnostic &Each : Run.Judgement.Diagnostics)
      (Faults ? Faults : Faults = std::make_shared<Verdict>())
          ->Diagnostics.push_back(Each);
  for (const NewContext &Each : Once.Found) {
    Discovery Found{Each, Index, Faults};
    auto Rank = [](const Discovery &Of) {
      return std::pair(Of.Faults != nullptr, Of.Finder);
    };
    if (auto [Known, IsFirst] = Discoveries.try_emplace(Each.Key, Found);
        !IsFirst && Rank(Found) < Rank(Known->second))
      Known->second = std::move(Found);
  }
}

void ResultTable::record(size_t Index, const std::vector<Trial> &Trials) {
  noteDiscoveries(Index, Trials);
  PointResult &Point = Points[Index];
  for (const Trial &Run : Trials) {
    std::vector<Sample *> Shown;
    auto Keep = [&](const Diagnostic &Seen,
                    std::vector<Finding> Report::*List) {
      Sample &Kept = Samples[keyOf(Seen, List)];
      // Chains with the same first point are told apart by their places.
      if (!Kept.Trials ||
          std::tuple(Run.Config.Persistent, Run.Config.Schedule.Length,
                     Point.Order, Index) < Kept.rank())
        Kept = {Seen, Run.Config, Point.Order, Index, Kept.Trials, List};
      ++Kept.Trials;
      Shown.push_back(&Kept);
    };
    std::map<std::string, std::set<std::string>> Faults;
    for (const Diagnostic &Each : Run.Judgement.Diagnostics) {
      Keep(Each, &Report::Findings);
      Ids.insert(Each.id());
      Faults[Each.id()] = Each.WrongParts;
    }
    for (const Diagnostic &Each : Run.Judgement.Reachable)
      Keep(Each, &Report::Reachable);
    for (const Diagnostic &Each : Run.Judgement.OfTests)
      Keep(Each, &Report::OfTests);
    Point.Trials.push_back({Run.Judgement.Result, Run.Judgement.Unjudged,
                            Run.Config.Persistent != 0, Faults, Shown});
  }
}

bool ResultTable::areUnsteady(const std::set<std::string> &WrongParts) const {
  return !WrongParts.empty() &&
         std::includes(UnsteadyParts.begin(), UnsteadyParts.end(),
                       WrongParts.begin(), WrongParts.end());
}

std::vector<const Sample *> ResultTable::samples() const {
  std::vector<const Sample *> All;
  for (const auto &[Key, Each] : Samples)
    if (Each.Trials && !areUnsteady(Each.Seen.WrongParts))
      All.push_back(&Each);
  std::stable_sort(
      All.begin(), All.end(),
      [](const Sample *A, const Sample *B) { return A->rank() < B->rank(); });
  return All;
}

bool ResultTable::isFlaky(const std::string &Id) const {
  auto Known = Confirmations.find(Id);
  return Known != Confirmations.end() && Known->second == Confirmation::Flaky;
}

size_t ResultTable::forgetDoubtfulCopies() {
  size_t Doubtful = 0;
  std::set<std::string> Unconfirmed;
  for (PointResult &Point : Points) {
    bool IsInDoubt = false;
    for (const TrialResult &Run : Point.Trials)
      for (const auto &[Id, WrongParts] : Run.Faults)
        if (!Point.Rerun && isFlaky(Id) && !areUnsteady(WrongParts)) {
          IsInDoubt = true;
          Unconfirmed.insert(Id);
        }
    if (!IsInDoubt)
      continue;
    for (const TrialResult &Run : std::exchange(Point.Trials, {}))
      for (Sample *Each : Run.Shown)
        --Each->Trials;
    Point.Rerun = NoFork::Unconfirmed;
    ++Doubtful;
  }
  for (const std::string &Id : Unconfirmed)
    Confirmations.erase(Id);
  for (const auto &[Key, Each] : Samples)
    if (Unconfirmed.count(Each.Seen.id()))
      Unrepeated.erase(&Each);
  return Doubtful;
}

} // namespace ot
