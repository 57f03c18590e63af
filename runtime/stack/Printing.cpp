#include "stack/Printing.h"

#include "core/Site.h"
#include "platform/Modules.h"
#include "support/Print.h"

#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace __ot {

void describeFrame(uint64_t Encoded, char *Text, size_t Room) {
  const Module *Owner = findModuleByKey(protocol::moduleOf(Encoded));
  uint64_t Offset = protocol::offsetOf(Encoded);
  char Name[512] = "??";
  if (Owner)
    findFunctionName(*Owner, Offset, Name, sizeof Name);
  snprintf(Text, Room, "%s (%.400s+0x%" PRIx64 ")", Name,
           Owner ? Owner->Path : "unknown module", Offset);
}

void PlaceName::describe(ot_site Site) {
  std::string_view Function = functionOf(Site), Position = positionOf(Site);
  snprintf(Text, sizeof Text, "%s %.*s",
           Function.empty() ? Site : Function.data(),
           static_cast<int>(Position.size()), Position.data());
}

PlaceName::PlaceName(const Context &Origin) {
  if (Origin.Site) {
    describe(Origin.Site);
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

static void printFrames(const uintptr_t *Frames, unsigned Depth) {
  for (unsigned I = 0; I < Depth; ++I) {
    char Text[1024];
    describeFrame(Frames[I], Text, sizeof Text);
    printLine("    #%u %s", I, Text);
  }
}

void printStack(Frame From) {
  uintptr_t Stack[64];
  unsigned Depth = captureStack(From, Stack, 64);
  encodeFrames(Stack, Depth);
  printFrames(Stack, Depth);
}

void printStack(const Context &Origin) {
  printFrames(Origin.Frames, Origin.Depth);
}

} // namespace __ot
