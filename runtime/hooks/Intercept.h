// The steps around a call that is no allocation, whoever makes it.
#ifndef OT_HOOKS_INTERCEPT_H
#define OT_HOOKS_INTERCEPT_H

#include "core/Call.h"
#include "overthrow/fallible.h"

namespace __ot {

/// As __ot_intercept. `Site` is null for a call that a library makes.
bool intercept(const FallibleCall &Row, const char *Types, intptr_t *Words,
               intptr_t &Result, ot_site Site, Frame Caller);

/// As __ot_watch.
void watch(const Call &Info, const intptr_t *Words, intptr_t Result);

} // namespace __ot

#endif
