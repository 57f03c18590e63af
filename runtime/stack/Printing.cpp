#include "stack/Printing.h"

#include "platform/Modules.h"
#include "support/Print.h"

#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace __ot {

static void describeFrame(uint64_t Encoded, char *Text, size_t Room) {
  const Module *Owner = findModuleByKey(protocol::moduleOf(Encoded));
  uint64_t Offset = protocol::offsetOf(Encoded);
  char Name[512] = "??";
  if (Owner)
    findFunctionName(*Owner, Offset, Name, sizeof Name);
  snprintf(Text, Room, "%s (%.400s+0x%" PRIx64 ")", Name,
           Owner ? Owner->Path : "unknown module", Offset);
}

PlaceName::PlaceName(const Context &Origin) {
  if (const char *Tab = Origin.Site ? strchr(Origin.Site, '\t') : nullptr) {
    snprintf(Text, sizeof Text, "%s %.*s", Tab + 1,
             static_cast<int>(Tab - Origin.Site), Origin.Site);
    return;
  }
  uint64_t Chosen = Origin.Depth ? Origin.Frames[0] : 0;
  for (unsigned I = Origin.Depth; I-- > 0;) {
    const Module *Owner = findModuleByKey(protocol::moduleOf(Origin.Frames[I]));
    if (Owner && Owner->Instrumented)
      Chosen = Origin.Frames[I];
  }
  describeFrame(Chosen, Text, sizeof Text);
}

void printStack(Frame From) {
  uintptr_t Stack[64];
  unsigned Depth = captureStack(From, Stack, 64);
  encodeFrames(Stack, Depth);
  for (unsigned I = 0; I < Depth; ++I) {
    char Text[1024];
    describeFrame(Stack[I], Text, sizeof Text);
    printLine("    #%u %s", I, Text);
  }
}

} // namespace __ot
