// Records for the supervisor how the calls that were open at an injected
// failure come to their ends. Needs a RecursionGuard.
#ifndef OT_TRACE_ERRORPATH_H
#define OT_TRACE_ERRORPATH_H

#include "overthrow/records.h"
#include "overthrow/runtime_abi.h"
#include "support/Compiler.h"

namespace __ot {

/// How many of this thread's calls have begun an error path.
extern OT_HIDDEN __thread uint16_t ThreadFailures;

/// Follows the record of a failed call.
void beginErrorPath();
/// For a call that began after `Earlier` of the thread's failures. It is on no
/// path unless there has been another since.
void extendErrorPath(protocol::Step What, uint64_t Value, ot_site Site,
                     uint16_t Earlier);

} // namespace __ot

#endif
