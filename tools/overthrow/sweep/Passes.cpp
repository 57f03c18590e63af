#include "sweep/Passes.h"

#include "overthrow/hash.h"
#include "trial/PointName.h"

#include <algorithm>

namespace ot {

std::vector<Pass> planPasses(const std::vector<PointResult> &Points,
                             size_t Begin, size_t End) {
  // A long error path is worth a run of its own, which forks along it. For a
  // short one, a copy that is made at the first point takes the whole chain.
  constexpr size_t LongPath = 32;
  uint32_t Prefix = Points[Begin].Chain.Length - 1;
  std::map<std::string, std::vector<size_t>> ByPath;
  for (size_t Index = Begin; Index < End; ++Index)
    ByPath[chainName(Points[Index].Chain.part(0, Prefix))].push_back(Index);
  std::vector<Pass> Passes;
  Pass Rest;
  for (auto &[Path, All] : ByPath)
    if (All.size() >= LongPath)
      Passes.push_back({std::move(All), Prefix});
    else
      Rest.Points.insert(Rest.Points.end(), All.begin(), All.end());
  if (!Rest.Points.empty())
    Passes.push_back(std::move(Rest));
  std::stable_sort(Passes.begin(), Passes.end(),
                   [](const Pass &A, const Pass &B) {
                     return A.Points.size() > B.Points.size();
                   });
  return Passes;
}

std::vector<Pass> splitPass(const std::vector<PointResult> &Points,
                            const Pass &Whole, size_t Count) {
  std::vector<Pass> Parts(Count, {{}, Whole.Prefix});
  size_t Dealt = 0;
  for (size_t Index : Whole.Points) {
    if (!Points[Index].awaitsPass())
      continue;
    // Neighbours cost about the same, so each part gets one of each group, by a
    // hash: a fixed stride could coincide with a pattern in the program.
    Parts[(Dealt + __ot::mixHash(0, Dealt / Count) % Count) % Count]
        .Points.push_back(Index);
    ++Dealt;
  }
  return Parts;
}

} // namespace ot
