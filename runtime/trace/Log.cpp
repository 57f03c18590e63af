#include "trace/Log.h"

#include "channel/Channel.h"
#include "options/Options.h"
#include "platform/Threads.h"
#include "platform/TraceOutput.h"
#include "trace/ChromeJson.h"
#include "trace/Filter.h"

#include <algorithm>
#include <cstdio>

namespace __ot {

using protocol::LogPlace;

bool IsLogWanted;
static LogPlace Destination;
static bool WritesJson;

void openTraceLog(LogPlace Place) {
  Destination = Place;
  IsLogWanted = Destination != LogPlace::Nowhere;
  WritesJson =
      IsLogWanted && *Options.TraceJson && openChromeJson(Options.TraceJson);
}

bool isLogged(ot_site Site) {
  return IsLogWanted && passesFilter(Options.TraceFilter, functionOf(Site));
}

static void writeToRing(std::string_view Line) {
  uint64_t At = channel().LogWritten.fetch_add(Line.size());
  for (char Letter : Line)
    channel().TraceRing[At++ % protocol::TraceRingSize] = Letter;
}

static OT_NOINLINE void writeLine(const TraceEvent &Event) {
  constexpr size_t MaxIndented = 40, LongestName = 900;
  std::string_view Function = functionOf(Event.Site).substr(0, LongestName),
                   Position = positionOf(Event.Site);
  const char *Lead = "-> ", *Link = "", *Tail = "";
  if (Event.What == TraceEvent::End) {
    Lead = "<- ";
    Link = Event.Site ? " " : "";
    Tail = Event.Text;
  }
  char What[200];
  if (Event.What == TraceEvent::Instant) {
    snprintf(What, sizeof What, "%s in %s", Event.Text,
             Event.Site ? "" : "a library");
    Lead = What;
  }
  char Line[2048];
  int Wanted =
      snprintf(Line, sizeof Line, "overthrow: [%ld] %2zu %*s%s%.*s%s%s%s%.*s",
               threadId(), Event.Depth,
               static_cast<int>(2 * std::min(Event.Depth, MaxIndented)), "",
               Lead, static_cast<int>(Function.size()), Function.data(), Link,
               Tail, Event.Site ? "  " : "", static_cast<int>(Position.size()),
               Position.data());
  size_t Length = std::clamp<int>(Wanted, 0, sizeof Line - 1);
  Line[Length++] = '\n';
  if (Destination == LogPlace::Ring)
    writeToRing({Line, Length});
  else
    writeToStandardError({Line, Length});
}

void logEvent(const TraceEvent &Event) {
  if (WritesJson)
    writeChromeEvent(Event);
  else
    writeLine(Event);
}

} // namespace __ot
