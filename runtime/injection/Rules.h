// Rules say when a call fails outside a sweep: each names a function, and the
// triggers that must all fire. A plan's come first, and the strategy is one
// more rule, for every allocation. Thread-safe, for busy threads.
#ifndef OT_INJECTION_RULES_H
#define OT_INJECTION_RULES_H

#include "core/Call.h"
#include "core/Failure.h"
#include "core/Mutex.h"
#include "overthrow/trigger.h"

namespace __ot {

struct TriggerInstance {
  const ot_trigger_class *Class;
  const ot_element *Arguments;
  void *State;
  bool IsMade;
};

struct Rule {
  /// Null for every allocation.
  const char *Function;
  TriggerInstance **Triggers;
  unsigned TriggerCount;
  /// Negative if the plan does not say.
  int Argc;
  Failure Outcome;
  /// Of its function. The first rule for the function counts them.
  uint64_t Calls;
  Rule *Next;
};

/// At start, in order.
void addRule(Rule &Added);
bool hasPlan();
/// Null for none.
void setStrategyRule(Rule *Strategy);

/// Makes the trigger if that has not been done; a refusal ends the process.
void makeTrigger(TriggerInstance &Instance);

/// The failure of the first rule that fires, or null.
const Failure *applyRules(const Call &Made, bool IsAllocation);

/// Held while any trigger runs.
Mutex &rulesMutex();

} // namespace __ot

#endif
