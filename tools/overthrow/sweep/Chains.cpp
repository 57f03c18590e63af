#include "sweep/Chains.h"

#include <algorithm>
#include <numeric>

namespace ot {

std::vector<uint64_t> keysOfContexts(const std::vector<Log> &CleanLogs) {
  std::set<uint64_t> Keys;
  for (const Log &Clean : CleanLogs)
    for (const ProcessLog &Process : Clean.Processes)
      for (const auto &Each : Process.Contexts)
        Keys.insert(Each.Key);
  return {Keys.begin(), Keys.end()};
}

static std::vector<uint64_t> occurrencesOf(const NewContext &Reached,
                                           PointChoice Choice) {
  if (Choice == PointChoice::Default)
    return defaultOccurrences(Reached.Occurrences);
  // A trial may have written any number there.
  constexpr uint64_t MaxOccurrences = 1 << 20;
  std::vector<uint64_t> All(std::min(Reached.Occurrences, MaxOccurrences));
  std::iota(All.begin(), All.end(), 1);
  return All;
}

void extendChains(const PointOptions &Options, Symbols &Names,
                  std::vector<uint64_t> &Known, ResultTable &Results) {
  size_t First = Results.Points.size(), KnownBefore = Known.size();
  Filter Wanted = Options.Wanted;
  for (const auto &[Key, Each] : std::exchange(Results.Discoveries, {})) {
    const NewContext &Reached = Each.Reached;
    if (std::binary_search(Known.begin(), Known.begin() + KnownBefore, Key))
      continue;
    Known.push_back(Key);
    if (Options.Earlier && !Options.Earlier->claim(Key))
      continue;
    Results.Explored.push_back(Reached);
    if (!Wanted.empty() && !Wanted.admits(Names.resolve(Reached.Where)))
      continue;
    for (uint64_t Occurrence : occurrencesOf(Reached, Options.Points)) {
      const PointResult &Finder = Results.Points[Each.Finder];
      PointResult Next{{Finder.Chain, Finder.Order}};
      Next.Chain.Points[Next.Chain.Length++] = {Reached.Process,
                                                Reached.Context, Occurrence};
      Next.IsNext = Reached.IsNext && Occurrence == 1;
      Next.Before = Each.Faults;
      Results.Points.push_back(std::move(Next));
    }
  }
  std::inplace_merge(Known.begin(), Known.begin() + KnownBefore, Known.end());
  // As in the whole sweep, every context's first call comes before any second.
  std::stable_sort(Results.Points.begin() + First, Results.Points.end(),
                   [](const PointResult &A, const PointResult &B) {
                     return std::pair(A.Chain.last().Occurrence, A.Order) <
                            std::pair(B.Chain.last().Occurrence, B.Order);
                   });
}

} // namespace ot
