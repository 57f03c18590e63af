#include "judge/Loops.h"

#include <algorithm>

namespace ot {

/// Keeps the samples that agree on their outer frames, and returns how many
/// frames those are. One may differ, as a walk can go astray.
template <typename Frames, typename KeyOf>
static size_t keepCommon(std::vector<Frames> &Samples, KeyOf Key) {
  for (size_t Depth = 0;; ++Depth) {
    std::map<std::string, std::vector<Frames>> Groups;
    for (const Frames &Each : Samples)
      if (Depth < Each.size())
        Groups[Key(Each.rbegin()[Depth])].push_back(Each);
    auto Largest = std::max_element(Groups.begin(), Groups.end(),
                                    [](const auto &A, const auto &B) {
                                      return A.second.size() < B.second.size();
                                    });
    // A walk that did not get to the thread's start tells nothing.
    if (Largest == Groups.end() ||
        (Depth && Largest->second.size() + 1 < Samples.size()))
      return Depth;
    Samples = std::move(Largest->second);
  }
}

template <typename Frames>
static Frames outermost(const Frames &All, size_t Count) {
  return {All.end() - std::min(Count, All.size()), All.end()};
}

Stack findLoop(const std::vector<RawPlace> &Samples, Symbols &Names) {
  constexpr size_t MinSamples = 16;
  if (Samples.size() < MinSamples)
    return {};
  std::vector<std::vector<uint64_t>> Raw;
  Raw.reserve(Samples.size());
  for (const RawPlace &Each : Samples)
    Raw.push_back(Each.Frames);
  size_t Shared =
      keepCommon(Raw, [](uint64_t Pc) { return std::to_string(Pc); });
  // Only now is it worth asking for the calls that are inlined there.
  std::vector<Stack> Named;
  Named.reserve(Raw.size());
  for (const std::vector<uint64_t> &Each : Raw)
    Named.push_back(Names.resolve(RawPlace{outermost(Each, Shared + 1), ""}));
  Shared = keepCommon(
      Named, [](const Frame &At) { return At.location() + At.Function; });
  // A line that the optimizer has made up would show the reader nothing.
  auto Rank = [&](const Stack &Each) {
    const Stack Loop = outermost(Each, Shared + 1);
    return Loop.size() > Shared && Loop[0].Line ? Loop[0].Line : ~0U;
  };
  return outermost(*std::min_element(Named.begin(), Named.end(),
                                     [&](const Stack &A, const Stack &B) {
                                       return Rank(A) < Rank(B);
                                     }),
                   Shared + 1);
}

} // namespace ot
