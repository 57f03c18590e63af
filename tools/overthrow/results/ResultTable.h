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
  Windows,
  NeedsWholeRuns,
  NoSandbox,
  UnforkableMemory,
  Coverage,
  Orphans,
  FewPoints,
  TooCostly,
  Unconfirmed
};
struct Sample;

using RerunReason = std::variant<NoFork, protocol::Obstacle>;

struct TrialResult {
  Outcome Result;
  std::optional<Incomplete> Unjudged;
  bool Persistent;
  /// Of its findings, by their ids: the parts of the output that are wrong.
  std::map<std::string, std::set<std::string>> Faults;
  /// The samples that count it.
  std::vector<Sample *> Shown = {};
};

struct PointResult : SelectedPoint {
  /// Empty until it has been tried.
  std::vector<TrialResult> Trials = {};
  /// Not set for a point that the fork engine tried.
  std::optional<RerunReason> Rerun = {};
  /// The faults that its chain has without it; null if there are none.
  std::shared_ptr<const Verdict> Before = {};

  /// Whether it has been neither tried nor left to a fresh process.
  bool awaitsPass() const { return Trials.empty() && !Rerun; }
};

/// A new context, and the best of the chains that lead to it.
struct Discovery {
  NewContext Reached;
  /// Its place among the points.
  size_t Finder;
  /// As in PointResult.
  std::shared_ptr<const Verdict> Faults;
};

/// Stacks are large, so of the trials that show the same fault after the same
/// failed calls, only the first in the sweep's order is kept.
struct Sample {
  Diagnostic Seen;
  protocol::RunConfig Config;
  uint64_t Order = 0;
  size_t Place = 0;
  uint64_t Trials = 0;
  /// The report's list that it belongs in.
  std::vector<Finding> Report::*List = &Report::Findings;

  /// A short chain explains a bug best, and a single failure better than a
  /// persistent one.
  auto rank() const {
    return std::tuple(Config.Persistent, Config.Schedule.Length, Order, Place);
  }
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
  /// Fresh processes are the reference. Drops the trials of the forked points
  /// with a finding that a rerun did not show again, and counts those points.
  size_t forgetDoubtfulCopies();
  /// Whether there are some, and all have proved unsteady.
  bool areUnsteady(const std::set<std::string> &WrongParts) const;
  size_t findingCount() const { return Ids.size(); }

  std::vector<PointResult> Points;
  /// By key: the new contexts that have no points yet.
  std::map<uint64_t, Discovery> Discoveries;
  /// Those that have been taken up.
  std::vector<NewContext> Explored;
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
  void noteDiscoveries(size_t Index, const std::vector<Trial> &Trials);

  std::map<std::string, Sample> Samples;
  std::set<std::string> Ids;
};

} // namespace ot

#endif
