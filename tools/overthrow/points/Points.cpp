#include "points/Points.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace ot {

static std::vector<SeenContext> contextsIn(const Log &Clean) {
  std::set<std::string> Activating, Testing;
  for (const ProcessLog &Process : Clean.Processes) {
    if (Process.Activated)
      Activating.insert(Process.Executable);
    if (Process.Test)
      Testing.insert(Process.Executable);
  }

  std::vector<SeenContext> Seen;
  for (const ProcessLog &Process : Clean.Processes) {
    // Such as the child of a death test, which would die in every trial.
    if (Process.IsForked && !Process.Signals.empty() && !Process.Checked &&
        !Process.Contexts.empty() && Process.Contexts[0].Shared)
      continue;
    bool RegionsOnly = Activating.count(Process.Executable);
    bool TestsOnly = Testing.count(Process.Executable);
    std::map<uint64_t, size_t> Index;
    for (const auto &Record : Process.Contexts) {
      if ((RegionsOnly && !Record.InRegion) || (TestsOnly && !Record.InTest))
        continue;
      auto [Place, IsNew] = Index.try_emplace(Record.Context, Seen.size());
      if (IsNew)
        Seen.push_back({Process.Key, Record.Context, 0, &Record.Where, false,
                        Record.Shared, &Process});
      Seen[Place->second].Occurrences += Record.Occurrences;
      Seen[Place->second].AmongThreads |= Record.AmongThreads;
    }
  }
  return Seen;
}

std::vector<SeenContext> seenContexts(const std::vector<Log> &CleanLogs) {
  std::vector<SeenContext> Seen;
  std::map<std::pair<uint64_t, uint64_t>, size_t> Index;
  for (const Log &Clean : CleanLogs)
    for (const SeenContext &Each : contextsIn(Clean)) {
      auto [Place, IsNew] =
          Index.try_emplace({Each.Process, Each.Context}, Seen.size());
      if (IsNew)
        Seen.push_back(Each);
      // Racing threads make counts vary, and trials must be able to get there.
      uint64_t &Count = Seen[Place->second].Occurrences;
      Count = Each.AmongThreads ? std::min(Count, Each.Occurrences)
                                : std::max(Count, Each.Occurrences);
    }
  return Seen;
}

std::vector<NewContext> newContexts(const Log &Trial) {
  std::vector<NewContext> Found;
  if (const ProcessLog *Process = Trial.injectedProcess())
    for (const auto &Each : Process->Contexts)
      if ((Each.InRegion || !Process->Activated) &&
          (Each.InTest || !Process->Test))
        Found.push_back({Each, Process->Key});
  return Found;
}

std::vector<uint64_t> defaultOccurrences(uint64_t Count) {
  std::vector<uint64_t> Chosen;
  for (uint64_t Next = 1; Next && Next < Count;
       Next = Next < 4 ? Next + 1 : 2 * Next)
    Chosen.push_back(Next);
  if (Count)
    Chosen.push_back(Count);
  return Chosen;
}

std::vector<uint64_t> SharedContexts::choose(const SeenContext &Next) {
  Tally &SoFar = Known[Next.Shared];
  std::vector<uint64_t> Chosen;
  bool IsSampled = protocol::isSampledTurn(++SoFar.Turns) ||
                   ++Extras <= protocol::ExtraTurns;
  bool IsLarger = protocol::outgrows(Next.Occurrences, SoFar.Largest);
  for (uint64_t Each : defaultOccurrences(Next.Occurrences))
    if ((IsSampled && (Each == 1 || Each == Next.Occurrences)) ||
        (IsLarger && Each > SoFar.Largest))
      Chosen.push_back(Each);
  if (IsLarger)
    SoFar.Largest = Next.Occurrences;
  return Chosen;
}

uint64_t SharedContexts::digest() const {
  uint64_t Sum = 0;
  for (const auto &[Key, Each] : Known)
    Sum += Key;
  return Sum;
}

/// A server that forks for each request has a context in many processes, which
/// are thinned out like occurrences.
static std::vector<SeenContext>
thinProcesses(const std::vector<SeenContext> &Seen) {
  std::map<uint64_t, uint64_t> Total, Passed;
  for (const SeenContext &Each : Seen)
    ++Total[Each.Context];
  constexpr uint64_t AlwaysKept = 32;
  std::vector<SeenContext> Kept;
  for (const SeenContext &Each : Seen) {
    uint64_t Turn = ++Passed[Each.Context];
    if (Turn <= AlwaysKept || (Turn & (Turn - 1)) == 0 ||
        Turn == Total[Each.Context])
      Kept.push_back(Each);
  }
  return Kept;
}

std::vector<protocol::Point> choosePoints(const std::vector<SeenContext> &Seen,
                                          PointChoice Choice,
                                          SharedContexts *Earlier) {
  SharedContexts Own;
  bool All = Choice == PointChoice::All;
  std::vector<std::pair<uint64_t, protocol::Point>> Ranked;
  for (const SeenContext &Each : All ? Seen : thinProcesses(Seen)) {
    std::vector<uint64_t> Occurrences =
        Each.Shared ? (Earlier ? *Earlier : Own).choose(Each)
                    : defaultOccurrences(Each.Occurrences);
    if (All) {
      Occurrences.resize(Each.Occurrences);
      std::iota(Occurrences.begin(), Occurrences.end(), 1);
    }
    for (size_t Turn = 0; Turn < Occurrences.size(); ++Turn)
      Ranked.push_back({Turn, {Each.Process, Each.Context, Occurrences[Turn]}});
  }
  std::stable_sort(
      Ranked.begin(), Ranked.end(),
      [](const auto &A, const auto &B) { return A.first < B.first; });
  std::vector<protocol::Point> Points;
  Points.reserve(Ranked.size());
  for (const auto &[Turn, Point] : Ranked)
    Points.push_back(Point);
  return Points;
}

} // namespace ot
