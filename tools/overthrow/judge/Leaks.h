// What a process leaves behind: blocks, descriptors and locked mutexes.
#ifndef OT_JUDGE_LEAKS_H
#define OT_JUDGE_LEAKS_H

#include "judge/Fault.h"

#include <set>

namespace ot {

/// What is left even when nothing fails, by context.
struct Leftovers {
  void add(const ProcessLog &Clean);

  std::set<uint64_t> Lost, Held;
  std::map<uint64_t, uint64_t> ReachableBlocks;
};

std::vector<Fault> judgeLeaks(Evidence &Case, const Leftovers &Usual);
std::vector<Fault> judgeHeld(Evidence &Case, const Leftovers &Usual);
/// These are not faults, and are shown only on request.
std::vector<Fault> judgeReachable(Evidence &Case, const Leftovers &Usual);

} // namespace ot

#endif
