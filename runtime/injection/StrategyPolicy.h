#ifndef OT_INJECTION_STRATEGYPOLICY_H
#define OT_INJECTION_STRATEGYPOLICY_H

#include "injection/FailurePolicy.h"

namespace __ot {

/// Fails allocations during an activation, as the OVERTHROWER_* variables say.
class StrategyPolicy : public FailurePolicy {
public:
  const Failure *onAllocation(const Call &Info, Context &Origin,
                              uint64_t Number) const override;
  /// Reads the variables, drawing what is unset, and restarts the count.
  void onActivate(bool PrintSettings) const override;
  void onDeactivate() const override;

protected:
  /// Asked first; the strategy does not count the allocations that it fails.
  virtual const Failure *applyRules(const Call &) const { return nullptr; }
};

/// Whether OVERTHROWER_SELF_OVERTHROW fails this call, even in a pause.
bool realAllocatorFails();

Mutex &strategyMutex();

} // namespace __ot

#endif
