#ifndef OT_HOOKS_CATCHING_H
#define OT_HOOKS_CATCHING_H

#include "overthrow/runtime_abi.h"

namespace __ot {

/// Only in C++ programs. Returns false if a bad_alloc left the harness while
/// `HasFailed` was true.
bool runCatchingBadAlloc(ot_harness Harness, const uint8_t *Data, size_t Size,
                         const volatile bool &HasFailed);

} // namespace __ot

#endif
