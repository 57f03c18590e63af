// What chooses the calls that fail: a strategy, a plan, a sweep, a fuzzer or
// the check of a guarantee. Start-up picks the process's policy, which is a
// constant object and so works before any initializer has run. A thread may
// have one of its own. Thread-safe; needs a RecursionGuard.
#ifndef OT_INJECTION_FAILUREPOLICY_H
#define OT_INJECTION_FAILUREPOLICY_H

#include "checks/Injections.h"
#include "overthrow/fallible.h"

namespace __ot {

/// No function is pure, as that would need the C++ library.
class FailurePolicy {
public:
  /// Returns how the allocation fails, or null. `Number` counts allocations.
  virtual const Failure *onAllocation(const Call &, Context & /*Origin*/,
                                      uint64_t /*Number*/) const {
    return nullptr;
  }
  /// The same for any other call that can fail.
  virtual const Failure *onFallibleCall(const Call &,
                                        const FallibleCall &) const {
    return nullptr;
  }
  /// Whether that is worth asking, which costs more than a lock does.
  virtual bool looksAt(const FallibleCall &) const { return true; }
  /// As onAllocation, for a call of one of the program's own allocators.
  virtual const Failure *onOwnAllocation(const Call &) const { return nullptr; }
  /// Follows each failure that the policy has chosen.
  virtual void record(const Call &Info, Context &Origin) const {
    if (Process.Supervised)
      recordInjection(Info, Origin);
  }
  /// Tells a thread's own policy of an allocation that may not fail.
  virtual void onUnfailable(const Context &) const {}
  /// For a thread's own policy: whether it gives way when the process's may
  /// fail something.
  virtual bool givesWay() const { return false; }
  virtual void onActivate(bool /*PrintSettings*/) const {}
  virtual void onDeactivate() const {}

protected:
  ~FailurePolicy() = default;
};

/// The strategy's, unless start-up has chosen one of the two below.
extern OT_HIDDEN const FailurePolicy *ProcessPolicy;
const FailurePolicy *planPolicy();
const FailurePolicy *sweepPolicy();

/// The process's policy fails nothing and prints nothing for now, so it is not
/// asked.
extern OT_HIDDEN std::atomic<bool> OnlyAccounting;

inline const FailurePolicy &currentPolicy() {
  const FailurePolicy *Own = ThisThread.Policy;
  return Own && (OnlyAccounting || !Own->givesWay()) ? *Own : *ProcessPolicy;
}

/// Whether the call may be a fuzzer's own, which no policy is to fail. Defined
/// in fuzz/.
bool isFuzzersCall(const Call &Info);

} // namespace __ot

#endif
