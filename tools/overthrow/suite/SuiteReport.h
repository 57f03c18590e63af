// Adds up the reports on a suite's processes.
#ifndef OT_SUITE_SUITEREPORT_H
#define OT_SUITE_SUITEREPORT_H

#include "points/PointSet.h"
#include "report/Report.h"

#include <set>

namespace ot {

class SuiteReport {
public:
  /// `Start` has what a resumed sweep had judged.
  explicit SuiteReport(Report Start)
      : Whole(std::move(Start)), Judged(Whole.Resume.Judged) {}

  /// `Salt` keeps the process's points apart from those of others like it.
  void add(const std::string &Test, uint64_t Salt, Report Part);
  /// Notes are given once, with the tests that they hold for.
  void note(const std::string &Test, const std::string &Text);
  bool hasJudged(protocol::Point Where, uint64_t Salt) const {
    Where.Process ^= Salt;
    return Judged.contains(Where);
  }
  Report finish() const;

  Report Whole;

private:
  PointSet Judged;
  std::set<std::string> Tests;
  std::map<std::string, std::vector<std::string>> Notes;
};

} // namespace ot

#endif
