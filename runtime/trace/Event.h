#ifndef OT_TRACE_EVENT_H
#define OT_TRACE_EVENT_H

#include "overthrow/runtime_abi.h"

#include <cstring>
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

inline std::string_view functionOf(ot_site Site) {
  const char *Tab = Site ? strrchr(Site, '\t') : nullptr;
  return Tab ? Tab + 1 : "";
}

/// The file, and the line and the column where they are known.
inline std::string_view positionOf(ot_site Site) {
  const char *End = Site ? strrchr(Site, '\t') : nullptr;
  if (!End)
    return "";
  while (End - Site > 2 && End[-2] == ':' && End[-1] == '0')
    End -= 2;
  return {Site, static_cast<size_t>(End - Site)};
}

} // namespace __ot

#endif
