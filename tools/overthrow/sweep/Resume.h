// What a report keeps so that a later sweep can go on from it.
#ifndef OT_SWEEP_RESUME_H
#define OT_SWEEP_RESUME_H

#include "records/Log.h"
#include "report/Report.h"
#include "sweep/Options.h"

namespace ot {

/// A hash of the command's program and of each instrumented file that it ran.
std::string identifyBuild(const std::string &Program,
                          const std::vector<Log> &Surveys);
/// The command, and every option that bears on how a point is judged.
std::string describeSettings(const SweepOptions &Options);
/// The same without the command, whose paths may differ between machines.
std::string describeJudging(SweepOptions Options);

class PointSet {
public:
  PointSet() = default;
  /// Fails on text that save() would not write.
  explicit PointSet(const std::vector<std::string> &Saved);

  void insert(const protocol::Point &Added);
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
