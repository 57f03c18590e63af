// Counts the occurrences of contexts in a clean run, and of new ones in a
// trial. Thread-safe; needs a RecursionGuard.
#ifndef OT_TRIALS_COUNTERS_H
#define OT_TRIALS_COUNTERS_H

#include "stack/Contexts.h"

namespace __ot {

/// `Name` is the context's within the test, which is zero outside scopes.
void countOccurrence(const Call &Info, Context &Origin, uint64_t Test,
                     uint64_t Name);

} // namespace __ot

#endif
