// What the judges of lost blocks and of kept resources share.
#ifndef OT_JUDGE_LEFTOVERS_H
#define OT_JUDGE_LEFTOVERS_H

#include "judge/Fault.h"

#include <set>

namespace ot {

/// What happens even when nothing fails, by context.
struct Leftovers {
  void add(const ProcessLog &Clean);

  std::set<uint64_t> Held, Released, ClosedBlindly, Overrun;
  /// The most blocks in any one process.
  std::map<uint64_t, uint64_t> LostBlocks, ReachableBlocks;
};

/// Whether exit was called before the function that holds something returned.
bool isStillRunning(Evidence &Case, const Stack &Owner);
Origin originOf(Evidence &Case, const RawPlace &Where);
Fault leftBehind(Evidence &Case, const Origin &From, Kind What,
                 Symptom Seen = Symptom::LeftBehind, uint64_t Context = 0);

} // namespace ot

#endif
