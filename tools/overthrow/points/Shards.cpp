#include "points/Shards.h"

#include "overthrow/hash.h"
#include "support/Text.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace ot {

Shard parseShard(std::string_view Text) {
  std::vector<std::string_view> Halves = split(Text, '/');
  std::optional<uint64_t> Index = parseNumber(trim(Halves.front())),
                          Count = parseNumber(trim(Halves.back()));
  if (Halves.size() != 2 || !Index || !Count || !*Index || *Index > *Count ||
      *Count > Sharding::MaxCount)
    fail("it takes I/N, where I counts from 1 to N and N is at most {}",
         Sharding::MaxCount);
  return {*Index, *Count};
}

std::vector<size_t> shareOf(const Shard &Own,
                            const std::vector<protocol::Point> &Points,
                            const std::vector<SeenContext> &Seen,
                            const std::string &Settings, Sharding &Split) {
  std::set<uint64_t> Racing;
  for (const SeenContext &Each : Seen)
    if (Each.AmongThreads)
      Racing.insert(Each.Context);
  // A process's name is left out, as its arguments may hold a machine's paths.
  std::vector<size_t> Sorted(Points.size()), Share;
  std::iota(Sorted.begin(), Sorted.end(), 0);
  std::stable_sort(Sorted.begin(), Sorted.end(), [&](size_t A, size_t B) {
    return std::pair(Points[A].Context, Points[A].Occurrence) <
           std::pair(Points[B].Context, Points[B].Occurrence);
  });
  uint64_t Digest = __ot::hashBytes(Settings.data(), Settings.size());

  uint64_t Dealt = 0;
  std::map<uint64_t, uint64_t> Turns;
  for (size_t Place : Sorted) {
    const protocol::Point &Each = Points[Place];
    // Racing threads give each machine another count, so these points are dealt
    // by context: one more of them must not shift all the rest.
    bool Varies = Racing.count(Each.Context);
    uint64_t Turn =
        Varies ? Each.Context % Own.Count + Turns[Each.Context]++ : Dealt++;
    if (!Varies)
      Digest =
          __ot::mixHash(__ot::mixHash(Digest, Each.Context), Each.Occurrence);
    if (Turn % Own.Count + 1 == Own.Index)
      Share.push_back(Place);
  }
  std::sort(Share.begin(), Share.end());
  Split = {
      Own.Count, {Own.Index}, Points.size(), fmt::format("{:016x}", Digest)};
  return Share;
}

std::vector<size_t> shareOfSuite(const Shard &Own,
                                 const std::vector<protocol::Point> &Points,
                                 const std::map<uint64_t, uint64_t> &SharedOf,
                                 Sharding &Split) {
  std::vector<size_t> Share;
  for (size_t Place = 0; Place < Points.size(); ++Place) {
    uint64_t Context = Points[Place].Context, Shared = SharedOf.at(Context);
    if (__ot::mixHash(0, Shared ? Shared : Context) % Own.Count + 1 ==
        Own.Index)
      Share.push_back(Place);
  }
  Split.Points = Points.size();
  return Share;
}

} // namespace ot
