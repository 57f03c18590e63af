// A plan's rules: each names a function, and the triggers that must all fire.
// Allocations that no rule fails are left to the strategy. Thread-safe.
#ifndef OT_INJECTION_PLANPOLICY_H
#define OT_INJECTION_PLANPOLICY_H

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
  const char *Function;
  TriggerInstance **Triggers;
  unsigned TriggerCount;
  /// Negative if the plan does not say.
  int Argc;
  Failure Outcome;
  /// Its errno, as the tool numbers it.
  int ToolsErrno;
  /// Of its function. The first rule for the function counts them.
  uint64_t Calls;
  Rule *Next;
};

/// At start, in order.
void addRule(Rule &Added);
bool hasPlan();
/// The failure of the first rule that fires, or null.
const Failure *plannedFailure(const Call &Info);

/// Makes the trigger if that has not been done; a refusal ends the process.
void makeTrigger(TriggerInstance &Instance);

/// Held while any trigger runs.
Mutex &rulesMutex();

} // namespace __ot

#endif
