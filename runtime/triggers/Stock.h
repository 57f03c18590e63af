// The trigger classes that every program has. They live in the runtime's own
// storage.
#ifndef OT_TRIGGERS_STOCK_H
#define OT_TRIGGERS_STOCK_H

#include "core/Storage.h"
#include "triggers/Elements.h"

namespace __ot {

const ot_trigger_class *findStockTrigger(const char *Name);
/// Between commas.
const char *stockTriggerNames();

/// Each file's classes, up to one with no name.
extern const ot_trigger_class CountingTriggers[], PlaceTriggers[],
    ValueTriggers[], StrategyTriggers[];

/// `T` has `void init(const ot_element &)` and `bool evaluate(const ot_call
/// &)`, and is valid when zero.
template <typename T> constexpr ot_trigger_class stockClass(const char *Name) {
  return {Name,
          [](const ot_element *Args, const char **Error) -> void * {
            auto *Trigger = static_cast<T *>(allocateForever(sizeof(T)));
            if (Trigger)
              Trigger->init(*Args);
            else
              *Error = "there is no memory for it";
            return Trigger;
          },
          [](void *State, const ot_call *Info) -> int {
            return static_cast<T *>(State)->evaluate(*Info);
          },
          0};
}

} // namespace __ot

#endif
