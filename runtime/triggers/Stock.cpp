#include "triggers/Stock.h"

#include "overthrow/letters.h"

#include <cstdio>

namespace __ot {

template <typename Visitor> static void visitClasses(Visitor Visit) {
  for (const ot_trigger_class *Each :
       {CountingTriggers, PlaceTriggers, ValueTriggers, StrategyTriggers})
    for (; Each->name; ++Each)
      Visit(*Each);
}

const ot_trigger_class *findStockTrigger(const char *Name) {
  const ot_trigger_class *Found = nullptr;
  visitClasses([&](const ot_trigger_class &Each) {
    if (equalsIgnoringCase(Each.name, Name))
      Found = &Each;
  });
  return Found;
}

const char *stockTriggerNames() {
  static char Names[512];
  Names[0] = '\0';
  visitClasses(
      [](const ot_trigger_class &Each) { appendName(Names, Each.name); });
  return Names;
}

} // namespace __ot
