// The trigger classes that every program has. They live in the runtime's own
// storage, and refuse bad arguments at the line where they stand.
#ifndef OT_TRIGGERS_STOCK_H
#define OT_TRIGGERS_STOCK_H

#include "injection/Plan.h"
#include "support/Storage.h"

#include <initializer_list>

namespace __ot {

const ot_trigger_class *findStockTrigger(const char *Name);
/// Between commas.
const char *stockTriggerNames();

/// Each file's classes, up to one with no name.
extern const ot_trigger_class CountingTriggers[], PlaceTriggers[],
    ValueTriggers[], StrategyTriggers[];

/// Refuses a child with any other name.
void allowOnly(const ot_element &Parent,
               std::initializer_list<const char *> Names);
/// Refuses the plan if there is no such child.
const ot_element &required(const ot_element &Parent, const char *Name);
/// Decimal, or hexadecimal after 0x.
int64_t integerOf(const ot_element &Given, int64_t Least = INT64_MIN,
                  int64_t Most = INT64_MAX);
int64_t integerOr(const ot_element &Parent, const char *Name, int64_t Default,
                  int64_t Least = INT64_MIN, int64_t Most = INT64_MAX);
double realOf(const ot_element &Given, double Least, double Most);

/// `T` has `void init(const ot_element &)` and `bool evaluate(const ot_call
/// &)`, and is valid when zero.
template <typename T> constexpr ot_trigger_class stockClass(const char *Name) {
  return {Name,
          [](const ot_element *Given, const char **Error) -> void * {
            auto *Made = static_cast<T *>(allocateForever(sizeof(T)));
            if (Made)
              Made->init(*Given);
            else
              *Error = "there is no memory for it";
            return Made;
          },
          [](void *State, const ot_call *Made) -> int {
            return static_cast<T *>(State)->evaluate(*Made);
          },
          0};
}

} // namespace __ot

#endif
