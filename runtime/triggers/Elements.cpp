#include "triggers/Elements.h"

#include "channel/Channel.h"
#include "overthrow/letters.h"
#include "support/Print.h"
#include "support/System.h"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdarg>
#include <cstdlib>

namespace __ot {

const char *PlanPath;

void refusePlan(const ot_element &At, const char *Format, ...) {
  char Problem[1024];
  va_list Arguments;
  va_start(Arguments, Format);
  vsnprintf(Problem, sizeof Problem, Format, Arguments);
  va_end(Arguments);
  // What came from the command line has no line.
  if (At.line)
    printLine("overthrow: error: %s:%u: %s", PlanPath, At.line, Problem);
  else
    printLine("overthrow: error: --fail: %s", Problem);
  appendRecord(protocol::RefusalFacts{});
  exitAtOnce(2);
}

const ot_element *childOf(const ot_element &Parent, const char *Name) {
  for (const ot_element *Each = Parent.children; Each; Each = Each->next)
    if (equalsIgnoringCase(Each->name, Name))
      return Each;
  return nullptr;
}

void allowOnly(const ot_element &Parent,
               std::initializer_list<const char *> Names) {
  char Known[128] = "";
  for (const char *Name : Names)
    appendName(Known, Name);
  for (const ot_element *Each = Parent.children; Each; Each = Each->next)
    if (std::none_of(Names.begin(), Names.end(), [&](const char *Name) {
          return equalsIgnoringCase(Each->name, Name);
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

int64_t integerOf(const ot_element &Element, int64_t Min, int64_t Max) {
  char *End = nullptr;
  errno = 0;
  int64_t Value =
      strtoll(Element.text, &End, strpbrk(Element.text, "xX") ? 16 : 10);
  if (End == Element.text || *End || errno)
    refusePlan(Element, "<%s> takes a whole number, not '%.80s'", Element.name,
               Element.text);
  if (Value < Min || Value > Max)
    refusePlan(Element,
               "<%s> takes a number from %" PRId64 " to %" PRId64
               ", not %" PRId64,
               Element.name, Min, Max, Value);
  return Value;
}

int64_t integerOr(const ot_element &Parent, const char *Name, int64_t Default,
                  int64_t Min, int64_t Max) {
  const ot_element *Element = childOf(Parent, Name);
  return Element ? integerOf(*Element, Min, Max) : Default;
}

double realOf(const ot_element &Element, double Min, double Max) {
  char *End = nullptr;
  double Value = strtod(Element.text, &End);
  if (End == Element.text || *End || !(Value >= Min && Value <= Max))
    refusePlan(Element, "<%s> takes a number from %g to %g, not '%.80s'",
               Element.name, Min, Max, Element.text);
  return Value;
}

} // namespace __ot
