// Gives runs their plan, and the names that its triggers ask for. Thread-safe.
#ifndef OT_TRIAL_PLANSERVER_H
#define OT_TRIAL_PLANSERVER_H

#include "plan/Plan.h"
#include "symbols/Symbols.h"
#include "trial/Channel.h"

#include <mutex>

namespace ot {

class PlanServer {
public:
  explicit PlanServer(const Plan &Rules) : Packed(packPlan(Rules, Elements)) {}

  void hand(Channel &Shared) const;
  /// Returns false if no trigger is waiting.
  bool answer(Channel &Shared);

private:
  uint64_t Elements = 0;
  std::string Packed;
  std::mutex Mutex;
  Symbols Names;
};

/// Null if there is no plan.
std::shared_ptr<PlanServer> servePlan(const PlanChoice &Chosen);

} // namespace ot

#endif
