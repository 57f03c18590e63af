// Gathers the charges of many runs into one finding for each cause.
#ifndef OT_JUDGE_FINDINGS_H
#define OT_JUDGE_FINDINGS_H

#include "judge/Judge.h"

#include <functional>

namespace ot {

class Findings {
public:
  /// The run of the lowest rank speaks for a finding, so the order in which
  /// runs end makes no difference.
  using Rank = std::pair<bool, uint64_t>;

  struct Entry {
    Finding Found;
    Rank Order;
    /// Those of the run that speaks for it.
    protocol::RunConfig Config;
    Stack Cause;
    std::map<uint64_t, std::pair<Rank, FailedCall>> Contexts;
    uint64_t FirstContext = 0;
    std::set<std::string> Tests;
    /// Where its error paths start, by function and line.
    std::map<std::pair<std::string, unsigned>, std::pair<Rank, Stack>> Calls;
    std::pair<std::string, unsigned> FirstLine;
  };

  void add(const Charge &Added, const protocol::RunConfig &Config,
           uint64_t Order);
  std::map<std::string, Entry> &entries() { return ById; }

  /// By the rank of their first run.
  std::vector<Finding>
  list(const std::function<std::string(const protocol::RunConfig &)> &Replay)
      const;

private:
  std::map<std::string, Entry> ById;
};

} // namespace ot

#endif
