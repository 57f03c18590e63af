// Hands each call of watched.def to the table of locks, descriptors or threads.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_RESOURCES_H
#define OT_CHECKS_RESOURCES_H

#include "core/Call.h"

namespace __ot {

/// `Words` has the arguments that the call's row names.
void noteWatchedCall(const Call &Info, const intptr_t *Words, intptr_t Result);

/// At the end: what is still open, locked or not joined.
void recordUnreleased();
/// A child of fork, or a test, is checked only for what it acquires itself.
void forgetResources();

} // namespace __ot

#endif
