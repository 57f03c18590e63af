// The test that is running, as overthrow/scope.h marks it.
#ifndef OT_TRIALS_SCOPES_H
#define OT_TRIALS_SCOPES_H

#include "support/Compiler.h"

#include <atomic>
#include <cstdint>

namespace __ot {

/// A hash of its name, or zero outside tests.
extern OT_HIDDEN std::atomic<uint64_t> CurrentTest;

/// Names it to the supervisor, if there is one.
void recordCurrentTest();

} // namespace __ot

#endif
