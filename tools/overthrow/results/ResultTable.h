// All that a sweep has learnt: one result for each point. For one thread at a
// time.
#ifndef OT_RESULTS_RESULTTABLE_H
#define OT_RESULTS_RESULTTABLE_H

#include "execution/Trial.h"
#include "points/Selection.h"

#include <variant>

namespace ot {

/// The reasons to rerun a point, other than an Obstacle.
enum class NoFork {
  Requested,
  NeedsWholeRuns,
  NoSandbox,
  UnforkableMemory,
  Coverage,
  Orphans,
  FewPoints,
  TooCostly,
  Unconfirmed
};
using RerunReason = std::variant<NoFork, protocol::Obstacle>;

struct TrialResult {
  Outcome Result;
  std::optional<Incomplete> Unjudged;
  bool Persistent;
  /// Of its findings, by their ids: the parts of the output that are wrong.
  std::map<std::string, std::set<std::string>> Faults;
};

struct PointResult : SelectedPoint {
  /// Empty until it has been tried.
  std::vector<TrialResult> Trials = {};
  /// Not set for a point that the fork engine tried.
  std::optional<RerunReason> Rerun = {};
};

/// Stacks are large, so of the trials that show the same fault after the same
/// failed calls, only the first in the sweep's order is kept.
struct Sample {
  Diagnostic Seen;
  protocol::RunConfig Config;
  uint64_t Order = 0;
  uint64_t Trials = 0;
  /// The report's list that it belongs in.
  std::vector<Finding> Report::*List = &Report::Findings;

  /// A single failure explains a bug better than a persistent one.
  auto rank() const { return std::pair(Config.Persistent, Order); }
};

/// What came of running a finding's trial again.
enum class Confirmation { Confirmed, Flaky, Unfinished };

class ResultTable {
public:
  explicit ResultTable(const std::vector<SelectedPoint> &Selected);

  void record(size_t Index, const std::vector<Trial> &Trials);
  /// By rank, so the order in which trials ended makes no difference.
  std::vector<const Sample *> samples() const;
  bool isFlaky(const std::string &Id) const;
  /// Whether any point was forked, and a rerun did not show a finding again.
  bool copiesAreInDoubt() const;
  /// Whether there are some, and all have proved unsteady.
  bool areUnsteady(const std::set<std::string> &WrongParts) const;
  size_t findingCount() const { return Ids.size(); }

  std::vector<PointResult> Points;
  /// By the finding's id.
  std::map<std::string, Confirmation> Confirmations;
  /// The samples that a rerun did not show again.
  std::set<const Sample *> Unrepeated;
  /// The findings of trials that ran on, but which their tests alone show.
  std::set<std::string> ShownInTest;
  /// The parts of the output in which later clean runs differ. They cannot be
  /// wrong.
  std::set<std::string> UnsteadyParts;
  /// Why points were left untried.
  Stop Halted = Stop::None;

private:
  std::map<std::string, Sample> Samples;
  std::set<std::string> Ids;
};

} // namespace ot

#endif
