// What the runtime knows of the calls in fallible.def: whether one can really
// fail as it is made, and what a failure leaves behind.
#ifndef OT_INJECTION_FALLIBLE_H
#define OT_INJECTION_FALLIBLE_H

#include "core/Call.h"
#include "core/Failure.h"
#include "overthrow/fallible.h"

namespace __ot {

/// A sweep tries only what can happen, so that its findings are real.
bool canHappen(const FallibleCall &Row, const Arguments &Args,
               Failure::Manner How);

/// Does what the real call does even when it fails, and gives its result. Not
/// under a RecursionGuard, as it may allocate and free for the program.
intptr_t failLikeRealCall(const FallibleCall &Row, const intptr_t *Words);

} // namespace __ot

#endif
