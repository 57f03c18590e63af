#include "injection/PlanPolicy.h"

#include "channel/Channel.h"
#include "injection/StrategyPolicy.h"
#include "triggers/Elements.h"
#include "triggers/TriggerCall.h"

#include <cstring>

namespace __ot {

static Mutex RulesMutex;
static Rule *Rules;

Mutex &rulesMutex() { return RulesMutex; }
bool hasPlan() { return Rules; }

void addRule(Rule &Added) {
  Rule **End = &Rules;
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

static void logInjection(const TriggerCall &Seen, const Rule &Fired) {
  const Failure &Outcome = Fired.Outcome;
  appendRecord(protocol::LoggedFacts{Seen.number, Outcome.How == Failure::Short,
                                     Outcome.HasResult, Outcome.Result,
                                     Outcome.HasErrno, Fired.ToolsErrno},
               {nullptr, 0, Seen.function});
}

const Failure *plannedFailure(const Call &Info) {
  // The plan never changes, so the calls that it does not name need no lock.
  Rule *First = Rules;
  while (First && strcmp(First->Function, nameOf(Info)) != 0)
    First = First->Next;
  if (!First)
    return nullptr;
  TriggerCall Seen(Info);
  Lock Guard(RulesMutex);
  Seen.number = ++First->Calls;
  for (Rule *Each = First; Each; Each = Each->Next)
    if (strcmp(Each->Function, Seen.function) == 0 && fires(*Each, Seen)) {
      logInjection(Seen, *Each);
      return &Each->Outcome;
    }
  return nullptr;
}

namespace {

class PlanPolicy final : public StrategyPolicy {
  const Failure *applyRules(const Call &Info) const override {
    return plannedFailure(Info);
  }
  const Failure *onFallibleCall(const Call &Info,
                                const FallibleCall &) const override {
    return plannedFailure(Info);
  }
};

constexpr PlanPolicy Instance;

} // namespace

const FailurePolicy *planPolicy() { return &Instance; }

} // namespace __ot
