#include "points/Selection.h"

#include "points/Changes.h"
#include "symbols/Symbols.h"
#include "trial/Setup.h"

#include <numeric>

namespace ot {

static std::vector<SeenContext>
applyFilters(const PointOptions &Options, const Log &Clean,
             const std::vector<SeenContext> &Seen, Symbols &Names,
             Report &Result) {
  std::vector<SeenContext> Kept;
  auto StackOf = [&](const SeenContext &Each) {
    return Names.resolve(*Each.Where);
  };
  Changes *Changed = Options.Changed.get();
  if (Changed) {
    std::vector<Stack> Contexts;
    std::transform(Seen.begin(), Seen.end(), std::back_inserter(Contexts),
                   StackOf);
    Changed->learn(Clean, Contexts, Names);
    if (auto Why = Changed->whyNoSource();
        Why && !Seen.empty() && !Options.Earlier)
      fail<NothingToSweep>("--changed-since: {}", *Why);
  }
  Filter Wanted = Options.Wanted;
  uint64_t Admitted = 0;
  for (const SeenContext &Each : Seen) {
    Result.Seen += Each.Occurrences;
    bool Admits = Wanted.empty() || Wanted.admits(StackOf(Each));
    Admitted += Admits;
    if (Admits && (!Changed || Changed->touch(StackOf(Each))))
      Kept.push_back(Each);
    else
      Result.Filtered += Each.Occurrences;
  }

  // Another part of the suite may have what the filters want.
  if (Options.Earlier)
    return Kept;
  if (!Admitted)
    fail<NothingToSweep>(
        "--only and --skip leave none of the command's {} allocations",
        Result.Seen);
  if (Kept.empty())
    Result.Notes.emplace_back("no point touches a changed line");
  for (const std::string &Rule : Wanted.unusedRules())
    Result.Notes.push_back(Rule + " matches no allocation");
  return Kept;
}

std::vector<SelectedPoint> selectPoints(const PointOptions &Options,
                                        const std::vector<Log> &CleanLogs,
                                        const std::string &Settings,
                                        Symbols &Names, Report &Result) {
  std::vector<SeenContext> Seen;
  for (const SeenContext &Each : seenContexts(CleanLogs))
    if (!Options.IsOwnProcess || Options.IsOwnProcess(*Each.Owner))
      Seen.push_back(Each);
  std::vector<SeenContext> Kept =
      applyFilters(Options, CleanLogs[0], Seen, Names, Result);
  Result.Seen += CleanLogs[0].Unlisted;
  std::vector<protocol::Point> All =
      choosePoints(Kept, Options.Points, Options.Earlier);
  std::map<uint64_t, uint64_t> SharedOf;
  for (const SeenContext &Each : Kept)
    SharedOf[Each.Context] = Each.Shared;
  std::vector<size_t> Share(All.size());
  std::iota(Share.begin(), Share.end(), 0);
  if (Options.Own.Count && !Options.Earlier)
    Share = shareOf(Options.Own, All, Kept, Settings, Result.Shards);
  else if (Options.Own.Count)
    Share = shareOfSuite(Options.Own, All, SharedOf, Result.Shards);
  std::vector<SelectedPoint> Selected;
  Selected.reserve(Share.size());
  for (size_t Place : Share)
    Selected.push_back({protocol::FailureSchedule::of(All[Place]), Place + 1,
                        SharedOf[All[Place].Context]});
  return Selected;
}

size_t chooseToRunOn(std::vector<SelectedPoint> &Points, size_t Affordable) {
  std::map<uint64_t, std::vector<SelectedPoint *>> ByContext;
  for (SelectedPoint &Each : Points)
    ByContext[Each.Shared].push_back(&Each);
  // What is done only once, as to set up a table, is likeliest to last.
  std::vector<const std::vector<SelectedPoint *> *> Rarest;
  Rarest.reserve(ByContext.size());
  for (const auto &[Key, Own] : ByContext)
    Rarest.push_back(&Own);
  std::stable_sort(Rarest.begin(), Rarest.end(),
                   [](auto *A, auto *B) { return A->size() < B->size(); });
  size_t Left = Affordable;
  for (size_t Turn : {size_t{0}, size_t{1}, SIZE_MAX})
    for (const auto *Own : Rarest)
      if (Left &&
          !std::exchange((*Own)[std::min(Turn, Own->size() - 1)]->RunsOn, true))
        --Left;
  return Rarest.size() - std::min(Rarest.size(), Affordable);
}

} // namespace ot
