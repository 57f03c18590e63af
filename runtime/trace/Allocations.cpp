#include "trace/Allocations.h"

#include "support/Errno.h"
#include "trace/Log.h"
#include "trace/OpenCalls.h"

#include <cstdio>

void __ot::logHeapEvent(const HeapEvent &Event) {
  if (!isLogged(Event.Site))
    return;
  ErrnoSaver SavedErrno;
  char Old[24] = "", Size[24] = "", Result[32] = "";
  if (Event.Old)
    snprintf(Old, sizeof Old, "%p", Event.Old);
  if (Event.Size != UnknownSize)
    snprintf(Size, sizeof Size, "%zu", Event.Size);
  if (Event.Result)
    snprintf(Result, sizeof Result, " = %p", Event.Result);
  const char *Ending = Event.How == HeapEvent::MadeToFail ? " is made to fail"
                       : Event.How == HeapEvent::Allocated && !Event.Result
                           ? " = null"
                           : Result;
  char Text[160];
  snprintf(Text, sizeof Text, "%s(%s%s%s)%s", callName(Event.Id), Old,
           *Old && *Size ? ", " : "", Size, Ending);
  logEvent({TraceEvent::Instant, callDepth(), Event.Site, Text});
}
