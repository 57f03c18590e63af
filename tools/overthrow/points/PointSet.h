#ifndef OT_POINTS_POINTSET_H
#define OT_POINTS_POINTSET_H

#include "records/Log.h"

namespace ot {

/// Kept as ranges, since a report stores the points that it has judged.
class PointSet {
public:
  PointSet() = default;
  /// Fails on text that save() would not write.
  explicit PointSet(const std::vector<std::string> &Saved);

  void insert(const protocol::Point &Added);
  /// Adds the other's points, with `Salt` in the names of their processes.
  void insertAll(const PointSet &Other, uint64_t Salt);
  bool contains(const protocol::Point &Wanted) const;
  /// "PROCESS-CONTEXT:1-4,8" for each context.
  std::vector<std::string> save() const;

private:
  /// From the first occurrence of each range to its last.
  using Ranges = std::map<uint64_t, uint64_t>;

  std::map<std::pair<uint64_t, uint64_t>, Ranges> ByContext;
};

} // namespace ot

#endif
