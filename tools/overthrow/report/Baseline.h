// An earlier report, whose findings no longer fail a sweep.
#ifndef OT_REPORT_BASELINE_H
#define OT_REPORT_BASELINE_H

#include "report/Report.h"

namespace ot {

class Baseline {
public:
  explicit Baseline(const std::string &Path);
  /// Moves the findings that the old report has to Result.Known. Each old
  /// finding excuses one new one.
  void apply(Report &Result) const;

private:
  struct Entry {
    std::string Id, Fingerprint;
    std::vector<std::string> Paths;
  };

  /// Says which of the new have a partner, and takes those out of `Unpaired`.
  static std::vector<bool> pairOff(const std::vector<Finding> &New,
                                   std::vector<Entry> &Unpaired);

  std::vector<Entry> Old;
};

} // namespace ot

#endif
