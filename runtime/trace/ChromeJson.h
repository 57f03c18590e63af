// The file of trace_json, which is whole JSON after every event.
#ifndef OT_TRACE_CHROMEJSON_H
#define OT_TRACE_CHROMEJSON_H

#include "trace/Event.h"

namespace __ot {

/// Warns and returns false if it cannot.
bool openChromeJson(const char *Path);
void writeChromeEvent(const TraceEvent &Event);

} // namespace __ot

#endif
