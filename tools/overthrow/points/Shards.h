// Splits a sweep's points among machines that never talk to each other.
#ifndef OT_POINTS_SHARDS_H
#define OT_POINTS_SHARDS_H

#include "points/Points.h"
#include "report/Report.h"

namespace ot {

struct Shard {
  /// From 1; both are zero for a whole sweep.
  uint64_t Index = 0, Count = 0;
};

/// Takes "I/N", and fails on anything else.
Shard parseShard(std::string_view Text);

/// Returns the places in `Points` of the shard's own, and describes the split.
/// `Settings` is whatever else the shards have to agree on.
std::vector<size_t> shareOf(const Shard &Own,
                            const std::vector<protocol::Point> &Points,
                            const std::vector<SeenContext> &Seen,
                            const std::string &Settings, Sharding &Split);

/// A runner may start its tests in any order, so a suite is dealt by the
/// contexts that they share. `SharedOf` gives each context's.
std::vector<size_t> shareOfSuite(const Shard &Own,
                                 const std::vector<protocol::Point> &Points,
                                 const std::map<uint64_t, uint64_t> &SharedOf,
                                 Sharding &Split);

} // namespace ot

#endif
