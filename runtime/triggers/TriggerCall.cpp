#include "triggers/TriggerCall.h"

#include "platform/Modules.h"
#include "platform/Threads.h"
#include "stack/Unwinder.h"
#include "triggers/Symbolizer.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace __ot {

TriggerCall::TriggerCall(const Call &Info) : ot_call(), Info(Info) {
  function = nameOf(Info);
  size = Info.Size == UnknownSize ? 0 : Info.Size;
  arguments = Values;
  frame = frameAt;
  thread = threadId();
  snprintf(SiteText, sizeof SiteText, "%s", Info.Site ? Info.Site : "");
  site = splitSite(SiteText);
  if (const Module *Home = findModule(Info.Caller.Pc - 1))
    site.module = Home->Path;
  Values[0] = {'i', {static_cast<intptr_t>(size)}};
  argument_count =
      Info.Args ? std::min<size_t>(strlen(Info.Args->Types), MaxArguments) : 1;
  for (unsigned I = 0; Info.Args && I < argument_count; ++I)
    Values[I] = {Info.Args->Types[I], {Info.Args->Words[I]}};
}

ot_frame splitSite(char *Text) {
  ot_frame Site{"", Text, "", 0};
  if (char *Tab = strrchr(Text, '\t')) {
    *Tab = '\0';
    Site.function = Tab + 1;
  }
  // The column comes last, and then the line.
  for (unsigned Field = 0; Field < 2; ++Field)
    if (char *Colon = strrchr(Text, ':')) {
      *Colon = '\0';
      Site.line = strtoul(Colon + 1, nullptr, 10);
    }
  return Site;
}

int TriggerCall::frameAt(const ot_call *Seen, unsigned Depth,
                         ot_frame *Result) {
  Frame At = static_cast<const TriggerCall *>(Seen)->Info.Caller;
  bool IsInnermost = true;
  do {
    const NamedFrames &Calls = framesAt(At.Pc);
    if (Depth < Calls.Count) {
      // With no debug information, the site alone has a line.
      bool UseSite =
          IsInnermost && !Calls.Frames[Depth].line && Seen->site.line;
      *Result = Calls.Frames[Depth];
      if (UseSite) {
        Result->file = Seen->site.file;
        Result->line = Seen->site.line;
      }
      return 1;
    }
    Depth -= Calls.Count;
    IsInnermost = false;
  } while (stepOut(At));
  return 0;
}

} // namespace __ot
