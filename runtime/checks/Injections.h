// The record of failed calls, on which later faults are blamed. Thread-safe;
// needs a RecursionGuard.
#ifndef OT_CHECKS_INJECTIONS_H
#define OT_CHECKS_INJECTIONS_H

#include "stack/Contexts.h"

namespace __ot {

/// Tells the supervisor of a failed call.
void recordInjection(const Call &Info, Context &Origin);
/// For a failed call that matters only if a fault comes before it is withdrawn.
void proposeInjection(const Call &Info, const Context &Origin);
void withdrawInjection();
bool hasInjected();
/// Before a fault is recorded: makes sure that the last failed call is known.
void recordLatestInjection();

} // namespace __ot

#endif
