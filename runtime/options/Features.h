// Which of the built-in checks are at work in this process.
#ifndef OT_OPTIONS_FEATURES_H
#define OT_OPTIONS_FEATURES_H

#include "core/State.h"
#include "overthrow/features.h"

namespace __ot {

/// False until the runtime has started.
template <typename... Ids> OT_INLINE bool isOn(Ids... AnyOf) {
  return FeatureSet{Process.Features.load(std::memory_order_relaxed)}.hasAny(
      AnyOf...);
}

/// Adds a module's features, less those that OT_OPTIONS turns off. Needs a
/// RecursionGuard, at start or under the loader's lock.
void turnOn(FeatureSet Built);

} // namespace __ot

#endif
