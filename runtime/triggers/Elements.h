// Reads the elements of a plan, and refuses a bad one at the line where it
// stands.
#ifndef OT_TRIGGERS_ELEMENTS_H
#define OT_TRIGGERS_ELEMENTS_H

#include "overthrow/trigger.h"

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>

namespace __ot {

/// For messages. Set at start.
extern const char *PlanPath;

/// Says what is wrong at the element's line, and ends the process.
[[noreturn]] __attribute__((format(printf, 2, 3))) void
refusePlan(const ot_element &At, const char *Format, ...);

/// The first child of that name, or null.
const ot_element *childOf(const ot_element &Parent, const char *Name);

/// Refuses a child with any other name.
void allowOnly(const ot_element &Parent,
               std::initializer_list<const char *> Names);
/// Refuses the plan if there is no such child.
const ot_element &required(const ot_element &Parent, const char *Name);
/// Decimal, or hexadecimal after 0x.
int64_t integerOf(const ot_element &Element, int64_t Min = INT64_MIN,
                  int64_t Max = INT64_MAX);
int64_t integerOr(const ot_element &Parent, const char *Name, int64_t Default,
                  int64_t Min = INT64_MIN, int64_t Max = INT64_MAX);
double realOf(const ot_element &Element, double Min, double Max);

/// Extends a list of names between commas, for a message.
template <size_t Size> void appendName(char (&List)[Size], const char *Name) {
  size_t Length = strlen(List);
  snprintf(List + Length, Size - Length, "%s%s", Length ? ", " : "", Name);
}

} // namespace __ot

#endif
