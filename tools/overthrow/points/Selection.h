// Which of the clean runs' points a sweep is to try.
#ifndef OT_POINTS_SELECTION_H
#define OT_POINTS_SELECTION_H

#include "points/Filter.h"
#include "points/Shards.h"

#include <memory>

namespace ot {

class Changes;
class Symbols;

struct PointOptions {
  PointChoice Points = PointChoice::Default;
  Filter Wanted;
  Shard Own;
  /// Null unless only changed code is swept.
  std::shared_ptr<Changes> Changed;
};

struct SelectedPoint {
  protocol::Point Where;
  /// Its place in the whole sweep, from 1, before that was split or resumed.
  uint64_t Order;
};

/// Applies the filters and the shard, and counts in `Result` what they leave
/// out. `Settings` is what the shards have to agree on.
std::vector<SelectedPoint> selectPoints(const PointOptions &Options,
                                        const std::vector<Log> &CleanLogs,
                                        const std::string &Settings,
                                        Symbols &Names, Report &Result);

} // namespace ot

#endif
