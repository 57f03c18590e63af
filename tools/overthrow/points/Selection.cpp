#include "points/Selection.h"

#include "points/Changes.h"
#include "symbols/Symbols.h"
#include "trial/Setup.h"

#include <numeric>

namespace ot {

static std::vector<SeenContext>
applyFilters(const PointOptions &Options, const std::vector<SeenContext> &Seen,
             Symbols &Names, Report &Result) {
  std::vector<SeenContext> Kept;
  auto StackOf = [&](const SeenContext &Each) {
    return Names.resolve(*Each.Where);
  };
  Changes *Changed = Options.Changed.get();
  if (Changed) {
    for (const SeenContext &Each : Seen)
      Changed->learn(StackOf(Each));
    if (!Seen.empty() && !Changed->seesSource())
      fail<NothingToSweep>(
          "--changed-since: no stack has a line in {}; was the program "
          "built from there, with line tables?",
          Changed->top());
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
  std::vector<SeenContext> Kept =
      applyFilters(Options, seenContexts(CleanLogs), Names, Result);
  std::vector<protocol::Point> All = choosePoints(Kept, Options.Points);
  std::vector<size_t> Share(All.size());
  std::iota(Share.begin(), Share.end(), 0);
  if (Options.Own.Count)
    Share = shareOf(Options.Own, All, Kept, Settings, Result.Shards);
  std::vector<SelectedPoint> Selected;
  Selected.reserve(Share.size());
  for (size_t Place : Share)
    Selected.push_back({All[Place], Place + 1});
  return Selected;
}

} // namespace ot
