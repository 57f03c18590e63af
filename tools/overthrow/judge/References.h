// Finds the function that upset an object's count of references.
#ifndef OT_JUDGE_REFERENCES_H
#define OT_JUDGE_REFERENCES_H

#include "symbols/Frame.h"

#include <optional>

namespace ot {

struct CountChange {
  bool Takes;
  Stack Where;
};

/// One object's changes before and after the first failure, each in order.
struct CountHistory {
  std::vector<CountChange> Before, After;
};

struct Imbalance {
  /// From the function's statement that made the change too many.
  Stack Change;
  /// From its call that led to the failure.
  Stack ErrorPathStart;
  /// Whether the object's other holders released it later.
  bool OthersReleased;
};

/// The innermost call that was under way at the failure, and that took more
/// references than it released; or, unless `Kept`, the other way round.
std::optional<Imbalance> findImbalance(const std::vector<CountHistory> &Objects,
                                       const Stack &Failure, bool Kept);

} // namespace ot

#endif
