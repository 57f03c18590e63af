#include "hooks/OuterCall.h"

#include "heap/Blocks.h"
#include "injection/Decision.h"
#include "platform/Allocator.h"
#include "trace/Allocations.h"

#include <cerrno>

namespace __ot {

bool beginOuterCall(OuterCall &Outer, const Call &Info) {
  Outer = {};
  Outer.IsWatched = isWatching();
  if (!Outer.IsWatched)
    return true;
  RecursionGuard InRuntime;
  bool IsInner = isInnerCall(Info);
  Decision Choice = decide(Info, Family::Any);
  Outer.Tag = Choice.Tag;
  if (Choice.Fails) {
    traceInjection(Info);
    failAllocation();
    return false;
  }
  Outer.IsOutermost = !IsInner;
  if (Outer.IsOutermost) {
    ThisThread.OuterStack = Info.Caller.Sp;
    ThisThread.OuterLabel = Choice.Tag;
    ThisThread.MockCaller = HasMocks ? Info.Caller.Pc : 0;
    // It may also allocate what it keeps, such as a stream's buffer.
    if (Choice.Tag.Holder == Owner::Program)
      ThisThread.OuterLabel.Holder = Owner::Library;
  }
  return true;
}

void ownInnerBlocks(const OuterCall &Outer) {
  if (Outer.IsOutermost)
    ThisThread.OuterLabel = Outer.Tag;
}

void endOuterCall(const OuterCall &Outer, const void *Block, size_t Size) {
  if (Outer.IsOutermost)
    ThisThread.OuterStack = 0;
  if (!Outer.IsWatched || !Block)
    return;
  RecursionGuard InRuntime;
  Label Tag = Outer.Tag;
  if (BlockSlot Seen = findBlock(Block); Seen.state() == BlockState::Live) {
    Size = Seen.size();
    Tag.Kind = Seen.label().Kind;
    Tag.Guarded = Seen.isGuarded();
  }
  if (Outer.IsOutermost && isOn(Feature::AllocTrace)) {
    const Context &Origin = contextById(Tag.Context);
    traceAllocation({Origin.Call, Origin.Site, Size, {}}, Block);
  }
  if (Size != UnknownSize)
    addBlock(Block, Size, Tag);
}

} // namespace __ot
