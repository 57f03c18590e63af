// Gathers the charges of many runs into one finding for each cause.
#ifndef OT_JUDGE_FINDINGS_H
#define OT_JUDGE_FINDINGS_H

#include "judge/Judge.h"

namespace ot {

class Findings {
public:
  /// The run of the lowest rank speaks for a finding, so the order in which
  /// runs end makes no difference.
  using Rank = std::pair<bool, uint64_t>;

  void add(const Charge &Added, Rank Order, const std::string &Replay);
  /// By the rank of their first run.
  std::vector<Finding> list() const;

private:
  struct Entry {
    Finding Found;
    Rank Order;
    std::map<uint64_t, std::pair<Rank, FailedCall>> Contexts;
    uint64_t FirstContext = 0;
  };

  std::map<std::string, Entry> ById;
};

} // namespace ot

#endif
