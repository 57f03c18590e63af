// Splits a sweep's points among machines that never talk to each other.
#ifndef OT_SWEEP_SHARDS_H
#define OT_SWEEP_SHARDS_H

#include "report/Report.h"
#include "sweep/Points.h"

namespace ot {

/// Takes "I/N", and fails on anything else.
Shard parseShard(std::string_view Text);

/// Returns the places in `Points` of the shard's own, and describes the split.
/// `Settings` is whatever else the shards have to agree on.
std::vector<size_t> shareOf(const Shard &Own,
                            const std::vector<protocol::Point> &Points,
                            const std::vector<SeenContext> &Seen,
                            const std::string &Settings, Sharding &Split);

} // namespace ot

#endif
