#ifndef OT_TRIGGERS_STRATEGIES_H
#define OT_TRIGGERS_STRATEGIES_H

#include "overthrow/strategies.h"
#include "triggers/Random.h"

namespace __ot {

/// The state of any of the four strategies.
struct StrategyState {
  /// Counts one allocation, and returns whether it fails.
  bool fires();

  Strategy Chosen = Strategy::None;
  uint32_t DutyCycle = 1, Delay = 0, Duration = 0;
  RandSequence Draws;
  uint64_t Evaluations = 0;
};

} // namespace __ot

#endif
