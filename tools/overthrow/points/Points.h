// The points that a clean run passed, and which of them a sweep tries.
#ifndef OT_POINTS_POINTS_H
#define OT_POINTS_POINTS_H

#include "records/Log.h"

namespace ot {

enum class PointChoice { Default, All };

/// One context in one process.
struct SeenContext {
  uint64_t Process;
  uint64_t Context;
  uint64_t Occurrences;
  const RawPlace *Where;
  bool AmongThreads = false;
};

/// In the order in which they were first reached. Of a program that activates
/// Overthrow itself, only those in its active regions, and of one that marks
/// its tests, only those in tests. They point into the log.
std::vector<SeenContext> seenContexts(const std::vector<Log> &CleanLogs);

/// The first four, the powers of two, and the last: bugs hide in a loop's early
/// turns, where a container grows, and where the loop ends.
std::vector<uint64_t> defaultOccurrences(uint64_t Count);

/// Every context's first occurrence comes before any context's second, so a
/// sweep that is cut short has looked as widely as it could.
std::vector<protocol::Point> choosePoints(const std::vector<SeenContext> &Seen,
                                          PointChoice Choice);

} // namespace ot

#endif
