#include "injection/Rules.h"

#include "channel/Channel.h"
#include "support/Errno.h"
#include "triggers/Elements.h"
#include "triggers/TriggerCall.h"

#include <cstring>

namespace __ot {

static Mutex RulesMutex;
static Rule *Planned, *StrategyRule;

Mutex &rulesMutex() { return RulesMutex; }
bool hasPlan() { return Planned; }
void setStrategyRule(Rule *Strategy) { StrategyRule = Strategy; }

void addRule(Rule &Added) {
  Rule **End = &Planned;
  while (*End)
    End = &(*End)->Next;
  *End = &Added;
}

void makeTrigger(TriggerInstance &Instance) {
  if (Instance.IsMade)
    return;
  const char *Error = nullptr;
  if (Instance.Class->init)
    Instance.State = Instance.Class->init(Instance.Arguments, &Error);
  if (Error)
    refusePlan(*Instance.Arguments, "%s: %s", Instance.Class->name, Error);
  Instance.IsMade = true;
}

static bool fires(const Rule &Each, TriggerCall &Seen) {
  Seen.argc = Each.Argc < 0 ? Seen.argument_count : Each.Argc;
  for (unsigned I = 0; I < Each.TriggerCount; ++I) {
    TriggerInstance &Trigger = *Each.Triggers[I];
    makeTrigger(Trigger);
    if (!Trigger.Class->evaluate(Trigger.State, &Seen))
      return false;
  }
  return true;
}

static void logInjection(const TriggerCall &Seen, const Failure &Outcome) {
  appendRecord(protocol::LoggedFacts{Seen.number, Outcome.How == Failure::Short,
                                     Outcome.HasResult, Outcome.Result,
                                     Outcome.HasErrno, Outcome.Errno},
               {nullptr, 0, Seen.function});
}

const Failure *applyRules(const Call &Made, bool IsAllocation) {
  // The plan never changes, so the calls that it does not name need no lock.
  Rule *First = Planned;
  while (First && strcmp(First->Function, nameOf(Made)) != 0)
    First = First->Next;
  if (!First && !IsAllocation)
    return nullptr;
  KeepErrno Keep;
  TriggerCall Seen(Made);
  Lock Guard(RulesMutex);
  for (Rule *Each = First; Each; Each = Each->Next) {
    if (strcmp(Each->Function, Seen.function) != 0)
      continue;
    if (!Seen.number) {
      Seen.number = ++Each->Calls;
      Seen.describeSite();
    }
    if (fires(*Each, Seen)) {
      logInjection(Seen, Each->Outcome);
      return &Each->Outcome;
    }
  }
  return IsAllocation && StrategyRule && fires(*StrategyRule, Seen)
             ? &StrategyRule->Outcome
             : nullptr;
}

} // namespace __ot
