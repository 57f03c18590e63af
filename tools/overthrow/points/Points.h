// The points that a clean run passed, and which of them a sweep tries.
#ifndef OT_POINTS_POINTS_H
#define OT_POINTS_POINTS_H

#include "records/Log.h"

#include <unordered_map>
#include <unordered_set>

namespace ot {

enum class PointChoice { Default, All };

/// One context in one process.
struct SeenContext {
  uint64_t Process;
  uint64_t Context;
  uint64_t Occurrences;
  const RawPlace *Where;
  bool AmongThreads = false;
  /// As in ContextFacts.
  uint64_t Shared = 0;
  const ProcessLog *Owner = nullptr;
};

/// A context that a trial has reached after its failure, and no run before it.
struct NewContext : Recorded<protocol::ContextFacts> {
  uint64_t Process;
};

std::vector<NewContext> newContexts(const Log &Trial);

/// Remembers the contexts that a suite's tests have in common, so that each is
/// tried in a few of them and not in all.
class SharedContexts {
public:
  /// Which occurrences are worth a trial, after those that came before.
  std::vector<uint64_t> choose(const SeenContext &Next);
  /// Whether no part has yet had the context with that key, in any run.
  bool claim(uint64_t Key) {
    return !Known.count(Key) && Claimed.insert(Key).second;
  }
  /// The same for all suites with the same contexts, in whatever order.
  uint64_t digest() const;

private:
  struct Tally {
    uint64_t Turns = 0, Largest = 0;
  };
  std::unordered_map<uint64_t, Tally> Known;
  std::unordered_set<uint64_t> Claimed;
  uint64_t Extras = 0;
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
                                          PointChoice Choice,
                                          SharedContexts *Earlier = nullptr);

} // namespace ot

#endif
