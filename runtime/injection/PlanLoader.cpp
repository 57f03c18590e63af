#include "injection/PlanLoader.h"

#include "channel/Channel.h"
#include "core/Storage.h"
#include "injection/PlanPolicy.h"
#include "overthrow/fallible.h"
#include "overthrow/letters.h"
#include "platform/Libc.h"
#include "platform/Modules.h"
#include "support/Print.h"
#include "support/System.h"
#include "triggers/Stock.h"

#include <cstdio>
#include <cstdlib>

namespace __ot {

static TriggerInstance *Instances;
static size_t InstanceCount;

template <typename T> static T *allocate(size_t Count = 1) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some are arrays of pointers.
  void *Fresh = allocateForever(Count * sizeof(T));
  if (!Fresh) {
    printLine("overthrow: error: there is no memory for the plan");
    exitAtOnce(2);
  }
  return static_cast<T *>(Fresh);
}

static const ot_element *unpack() {
  const char *Start = channel().Plan;
  const auto *Packed = reinterpret_cast<const protocol::PackedElement *>(Start);
  size_t Count = channel().PlanElements;
  auto *Elements = allocate<ot_element>(Count);
  for (size_t I = 0; I < Count; ++I) {
    const protocol::PackedElement &Each = Packed[I];
    Elements[I] = {Start + Each.Name, Start + Each.Text,
                   Each.Children ? Elements + Each.Children : nullptr,
                   Each.Next ? Elements + Each.Next : nullptr, Each.Line};
  }
  return Elements;
}

static const ot_trigger_class *findClass(const char *Name) {
  const ot_trigger_class *Found = nullptr;
  // The program's own come first, so that LFI's may replace those of the stock.
  visitSections(OT_TRIGGER_SECTION, [&](Range Span) {
    for (const auto *Each =
             reinterpret_cast<const ot_trigger_class *>(Span.Begin);
         reinterpret_cast<uintptr_t>(Each + 1) <= Span.End; ++Each)
      if (!Found && Each->name && strcmp(Each->name, Name) == 0)
        Found = Each;
  });
  return Found ? Found : findStockTrigger(Name);
}

static void requireIntercepted(const ot_element &Function, const char *Name) {
  bool Found = isInterceptedByDefault(Name);
  visitSections(OT_INTERCEPT_SECTION, [&](Range Span) {
    for (const char *Each = reinterpret_cast<const char *>(Span.Begin);
         reinterpret_cast<uintptr_t>(Each) < Span.End; Each += strlen(Each) + 1)
      Found |= strcmp(Each, Name) == 0;
  });
  if (!Found)
    refusePlan(Function,
               "%s was not built to intercept '%s'; check the name, or compile "
               "it with --ot-intercept=%s, even if the calls are in a library "
               "that it loads later",
               executablePath(), Name, Name);
}

static void loadTrigger(const ot_element &Trigger, TriggerInstance &Instance) {
  const char *Name = childOf(Trigger, "class")->text;
  Instance.Class = findClass(Name);
  Instance.Arguments = childOf(Trigger, "args");
  if (!Instance.Class && equalsIgnoringCase(Name, "NetInspector"))
    refusePlan(Trigger, "NetInspector is not supported, as it needs LFI's own "
                        "server; use an ArgumentTrigger or write a trigger");
  if (!Instance.Class)
    refusePlan(Trigger,
               "there is no trigger class '%s'; link in the file that defines "
               "it, or use one of %s",
               Name, stockTriggerNames());
}

static void loadFunction(const ot_element &Function) {
  Rule &Added = *allocate<Rule>();
  Added.Function = childOf(Function, "name")->text;
  requireIntercepted(Function, Added.Function);
  Added.Argc = -1;
  for (const ot_element *Each = Function.children; Each; Each = Each->next)
    Added.TriggerCount += strcmp(Each->name, "ref") == 0;
  TriggerInstance **Next = Added.Triggers =
      allocate<TriggerInstance *>(Added.TriggerCount + 1);
  for (const ot_element *Each = Function.children; Each; Each = Each->next) {
    auto Is = [&](const char *Name) { return strcmp(Each->name, Name) == 0; };
    intptr_t Number = strtoll(Each->text, nullptr, 10);
    Added.Outcome.HasResult |= Is("retval");
    Added.Outcome.HasErrno |= Is("errno");
    if (Is("ref"))
      *Next++ = Instances + Number;
    else if (Is("retval"))
      Added.Outcome.Result = Number;
    else if (Is("errno"))
      Added.Outcome.Errno = Added.ToolsErrno = Number;
    else if (Is("errname") && !renumberError(Each->text, Added.Outcome.Errno))
      refusePlan(Function, "the program's system has no errno %s", Each->text);
    else if (Is("argc"))
      Added.Argc = Number;
    else if (Is("short"))
      Added.Outcome.How = Failure::Short;
  }
  addRule(Added);
}

void loadPlan() {
  if (!channel().PlanElements)
    return;
  const ot_element *Plan = unpack();
  PlanPath = Plan->text;
  // The tool has put the triggers first, and refers to them by their places.
  size_t Count = 0;
  const ot_element *Each = Plan->children;
  for (const ot_element *Counted = Each; Counted; Counted = Counted->next)
    ++Count;
  Instances = allocate<TriggerInstance>(Count + 1);
  for (; Each && strcmp(Each->name, "trigger") == 0; Each = Each->next)
    loadTrigger(*Each, Instances[InstanceCount++]);
  for (; Each; Each = Each->next)
    loadFunction(*Each);
  for (size_t I = 0; I < InstanceCount; ++I)
    if (Instances[I].Class == findStockTrigger(Instances[I].Class->name))
      makeTrigger(Instances[I]);
}

void finishPlan() {
  Lock Guard(rulesMutex());
  for (size_t I = 0; I < InstanceCount; ++I)
    if (!Instances[I].Class->lazy)
      makeTrigger(Instances[I]);
}

} // namespace __ot
