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
  /// The most failures in a chain.
  static constexpr unsigned DefaultDepth = 3;
  unsigned Depth = DefaultDepth;
  Filter Wanted;
  Shard Own;
  /// Null unless only changed code is swept.
  std::shared_ptr<Changes> Changed;
  /// For a part of a suite: what the parts before it have had, and which of its
  /// processes are its to sweep.
  SharedContexts *Earlier = nullptr;
  std::function<bool(const ProcessLog &)> IsOwnProcess;
};

struct SelectedPoint {
  /// The point is the last; any others are the failures that lead to it.
  protocol::FailureSchedule Chain;
  /// The place of its first point in the whole sweep, from 1, before that was
  /// split or resumed.
  uint64_t Order;
  /// As in ContextFacts.
  uint64_t Shared = 0;
  /// As in RunConfig, for its single failure.
  bool RunsOn = false;
  /// Whether it is the first point after the failure before it.
  bool IsNext = false;
};

/// Applies the filters and the shard, and counts in `Result` what they leave
/// out. `Settings` is what the shards have to agree on.
std::vector<SelectedPoint> selectPoints(const PointOptions &Options,
                                        const std::vector<Log> &CleanLogs,
                                        const std::string &Settings,
                                        Symbols &Names, Report &Result);

/// Has a few points of each shared context run on after their tests, up to
/// `Affordable` in all. Returns for how many contexts none does.
size_t chooseToRunOn(std::vector<SelectedPoint> &Points, size_t Affordable);

} // namespace ot

#endif
