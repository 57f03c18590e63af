// An earlier report, whose findings no longer fail a sweep.
#ifndef OT_REPORT_BASELINE_H
#define OT_REPORT_BASELINE_H

#include "report/Report.h"

namespace ot {

class Baseline {
public:
  explicit Baseline(const std::string &Path);
  /// Moves the findings that the old report has to Result.Known. Each old
  /// finding excuses one new one, or all that today's rules of blame make of
  /// it.
  void apply(Report &Result) const;

private:
  /// For each of the new findings, whether an old one has the same identity,
  /// and whether that one has all its error paths.
  struct Match {
    bool IsPaired = false, IsExcused = false;
  };

  /// Takes the partners out of `Unpaired`.
  static std::vector<Match> pairOff(const std::vector<Finding> &New,
                                    std::vector<const Finding *> &Unpaired);

  std::vector<Finding> Old;
};

} // namespace ot

#endif
