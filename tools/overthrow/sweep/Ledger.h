// The running account of a sweep, from which its report is made. For one thread
// at a time.
#ifndef OT_SWEEP_LEDGER_H
#define OT_SWEEP_LEDGER_H

#include "judge/Findings.h"
#include "sweep/Bench.h"
#include "sweep/Resume.h"
#include "sweep/SiteMap.h"

namespace ot {

class Ledger {
public:
  /// Takes over what an earlier sweep judged in full.
  void carryOver(const Report &Earlier);
  bool isJudged(const protocol::Point &Target) const {
    return Judged.contains(Target);
  }

  /// `Order` is the point's place in the sweep, from 1.
  void addPoint(const std::vector<Tried> &Trials, uint64_t Order);
  void addUntried(uint64_t Points, const std::string &Reason);
  /// For when the output turns out not to be steady after all.
  void dropWrongOutput();

  const ContextStates &states() const { return States; }
  Report close(const Bench &Trials);

  Findings Found;
  /// Has the counts so far, and takes whatever else the report is to say.
  Report Result;

private:
  Findings Reachable;
  PointSet Judged;
  uint64_t OnlyWrongOutput = 0;
  /// The second takes wrong output for handled.
  ContextStates States, StatesButForOutput;
};

} // namespace ot

#endif
