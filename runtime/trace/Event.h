#ifndef OT_TRACE_EVENT_H
#define OT_TRACE_EVENT_H

#include "core/Site.h"
#include "overthrow/runtime_abi.h"

#include <string_view>

namespace __ot {

/// One line of the log, or one event of the JSON file.
struct TraceEvent {
  /// With the letters of Chrome's format.
  enum Phase : char { Begin = 'B', End = 'E', Instant = 'i' } What;
  size_t Depth;
  /// Null if it is unknown.
  ot_site Site;
  /// How a call ended, or what happened.
  const char *Text;
};

} // namespace __ot

#endif
