#include "trace/ChromeJson.h"

#include "platform/Threads.h"
#include "platform/TraceOutput.h"
#include "support/Print.h"
#include "support/System.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cinttypes>
#include <cstdio>

namespace __ot {

using std::string_view;

/// Of the well-formed UTF-8 character at the start, or zero.
static size_t characterSize(string_view Text) {
  auto Lead = static_cast<unsigned char>(Text[0]);
  if (Lead < 0x80)
    return 1;
  size_t Size = Lead >= 0xf0 ? 4 : Lead >= 0xe0 ? 3 : 2;
  if (Lead < 0xc2 || Lead > 0xf4 || Size > Text.size())
    return 0;
  uint32_t Code = Lead & (0x7f >> Size);
  for (size_t I = 1; I < Size; ++I) {
    if ((Text[I] & 0xc0) != 0x80)
      return 0;
    Code = Code << 6 | (Text[I] & 0x3f);
  }
  constexpr uint32_t Min[] = {0x80, 0x800, 0x10000};
  bool IsSurrogate = Code >> 11 == 0xd800 >> 11;
  return Code < Min[Size - 2] || Code > 0x10ffff || IsSurrogate ? 0 : Size;
}

namespace {

/// Has room for an event's three strings and all else.
class EventText {
public:
  void add(string_view Text) {
    memcpy(Bytes + Size, Text.data(), Text.size());
    Size += Text.size();
  }

  void addMember(const char *Before, string_view Text) {
    add(Before);
    add("\"");
    for (size_t End = Size + LongestString; !Text.empty() && Size < End;) {
      size_t Length = characterSize(Text);
      auto Lead = static_cast<unsigned char>(Text[0]);
      if (!Length || Lead < ' ' || Lead == '"' || Lead == '\\')
        Size += snprintf(Bytes + Size, 7, "\\u%04x", Length ? Lead : 0xfffd);
      else
        add(Text.substr(0, Length));
      Text.remove_prefix(std::max<size_t>(Length, 1));
    }
    add("\"");
  }

  string_view text() const { return {Bytes, Size}; }

private:
  static constexpr size_t LongestString = 900;
  char Bytes[3 * LongestString + 300];
  size_t Size = 0;
};

} // namespace

/// Each event is written over this, and ends with it.
constexpr string_view Closing = "\n]\n";

bool openChromeJson(const char *Path) {
  // With one event there already, every other can start with a comma.
  const char *Problem = claimSharedFile(
      Path, "[\n{\"ph\":\"M\",\"pid\":0,\"name\":\"process_name\","
            "\"args\":{\"name\":\"overthrow\"}}\n]\n");
  if (Problem)
    printLine("overthrow: warning: ignoring 'trace_json=%s' in OT_OPTIONS: %s",
              Path, Problem);
  return !Problem;
}

void writeChromeEvent(const TraceEvent &Event) {
  uint64_t Now = monotonicNanoseconds();
  char Head[128];
  snprintf(Head, sizeof Head,
           ",\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%ld,\"ts\":%" PRIu64
           ".%03" PRIu64,
           Event.What, processId(), threadId(), Now / 1000, Now % 1000);
  EventText Json;
  Json.add(Head);
  string_view Function = functionOf(Event.Site);
  if (Event.What == TraceEvent::End) {
    Json.addMember(",\"args\":{\"end\":", Event.Text);
    Json.addMember(",\"left\":", positionOf(Event.Site));
  } else {
    bool IsCall = Event.What == TraceEvent::Begin;
    Json.addMember(",\"name\":", IsCall ? Function : Event.Text);
    Json.addMember(",\"args\":{\"at\":", positionOf(Event.Site));
    if (!IsCall)
      Json.addMember(",\"in\":", Function);
  }
  Json.add("}}");
  Json.add(Closing);
  static std::atomic<bool> Warned;
  if (!extendSharedFile(Json.text(), Closing.size()) && !Warned.exchange(true))
    printLine("overthrow: warning: events are missing from trace_json: %s",
              strerror(errno));
}

} // namespace __ot
