#include "triggers/Stock.h"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <strings.h>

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
    if (strcasecmp(Each.name, Name) == 0)
      Found = &Each;
  });
  return Found;
}

template <size_t Size>
static void append(char (&List)[Size], const char *Name) {
  size_t Length = strlen(List);
  snprintf(List + Length, Size - Length, "%s%s", Length ? ", " : "", Name);
}

const char *stockTriggerNames() {
  static char Names[512];
  Names[0] = '\0';
  visitClasses([](const ot_trigger_class &Each) { append(Names, Each.name); });
  return Names;
}

void allowOnly(const ot_element &Parent,
               std::initializer_list<const char *> Names) {
  char Known[128] = "";
  for (const char *Name : Names)
    append(Known, Name);
  for (const ot_element *Each = Parent.children; Each; Each = Each->next)
    if (std::none_of(Names.begin(), Names.end(), [&](const char *Name) {
          return strcasecmp(Each->name, Name) == 0;
        }))
      refusePlan(*Each, "<%s> has no place here; this trigger takes %s",
                 Each->name, Known[0] ? Known : "no arguments");
}

const ot_element &required(const ot_element &Parent, const char *Name) {
  const ot_element *Found = childOf(Parent, Name);
  if (!Found)
    refusePlan(Parent, "this trigger needs <%s> inside <%s>", Name,
               Parent.name);
  return *Found;
}

int64_t integerOf(const ot_element &Given, int64_t Least, int64_t Most) {
  char *End = nullptr;
  errno = 0;
  int64_t Value =
      strtoll(Given.text, &End, strpbrk(Given.text, "xX") ? 16 : 10);
  if (End == Given.text || *End || errno)
    refusePlan(Given, "<%s> takes a whole number, not '%.80s'", Given.name,
               Given.text);
  if (Value < Least || Value > Most)
    refusePlan(Given,
               "<%s> takes a number from %" PRId64 " to %" PRId64
               ", not %" PRId64,
               Given.name, Least, Most, Value);
  return Value;
}

int64_t integerOr(const ot_element &Parent, const char *Name, int64_t Default,
                  int64_t Least, int64_t Most) {
  const ot_element *Given = childOf(Parent, Name);
  return Given ? integerOf(*Given, Least, Most) : Default;
}

double realOf(const ot_element &Given, double Least, double Most) {
  char *End = nullptr;
  double Value = strtod(Given.text, &End);
  if (End == Given.text || *End || !(Value >= Least && Value <= Most))
    refusePlan(Given, "<%s> takes a number from %g to %g, not '%.80s'",
               Given.name, Least, Most, Given.text);
  return Value;
}

} // namespace __ot
