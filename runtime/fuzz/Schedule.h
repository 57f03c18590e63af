// Chooses which of a run's allocations get a trial. The choice depends only on
// the seed and on which allocations share a context, never on addresses.
#ifndef OT_FUZZ_SCHEDULE_H
#define OT_FUZZ_SCHEDULE_H

#include "support/FunctionRef.h"

#include <cstdint>

namespace __ot {

void clearSchedule();
void addToSchedule(uint32_t ContextId);

/// Visits at most `Budget` allocations, each once, by their numbers from 1.
/// Every context has a turn before any has a second.
void visitSchedule(uint64_t Seed, unsigned Budget,
                   FunctionRef<void(uint32_t)> Visit);

} // namespace __ot

#endif
