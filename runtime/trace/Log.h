// The log of calls and allocations. Needs a RecursionGuard.
#ifndef OT_TRACE_LOG_H
#define OT_TRACE_LOG_H

#include "overthrow/protocol.h"
#include "support/Compiler.h"
#include "trace/Event.h"

namespace __ot {

/// Whether anybody reads the log; in a sweep nobody does. Written once.
extern OT_HIDDEN bool IsLogWanted;

/// At start.
void openTraceLog(protocol::LogPlace Place);
/// Whether the log is wanted, and trace_filter passes the site's function.
bool isLogged(ot_site Site);
void logEvent(const TraceEvent &Event);

} // namespace __ot

#endif
