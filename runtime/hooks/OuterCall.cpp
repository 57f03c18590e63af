#include "hooks/OuterCall.h"

#include "heap/Blocks.h"
#include "injection/Decision.h"
#include "platform/Allocator.h"
#include "trace/Allocations.h"

#include <cerrno>

namespace __ot {

bool beginOuterCall(OuterCall &Outer, const Call &Made) {
  Outer = {};
  Outer.IsWatched = isWatching();
  if (!Outer.IsWatched)
    return true;
  BusyScope Busy;
  bool IsInner = isInnerCall(Made);
  Decision Decided = decide(Made, Family::Any);
  Outer.Given = Decided.Given;
  if (Decided.Fails) {
    traceInjection(Made);
    failAllocation();
    return false;
  }
  Outer.IsOutermost = !IsInner;
  if (Outer.IsOutermost) {
    ThisThread.OuterStack = Made.Caller.Sp;
    ThisThread.OuterLabel = Decided.Given;
    ThisThread.MockCaller = HasMocks ? Made.Caller.Pc : 0;
    // It may also allocate what it keeps, such as a stream's buffer.
    if (Decided.Given.Holder == Owner::Program)
      ThisThread.OuterLabel.Holder = Owner::Library;
  }
  return true;
}

void endOuterCall(const OuterCall &Outer, const void *Block, size_t Size) {
  if (Outer.IsOutermost)
    ThisThread.OuterStack = 0;
  if (!Outer.IsWatched || !Block)
    return;
  BusyScope Busy;
  Label Given = Outer.Given;
  if (BlockSlot Seen = findBlock(Block); Seen.state() == BlockState::Live) {
    Size = Seen.size();
    Given.Kind = Seen.label().Kind;
  }
  if (Outer.IsOutermost && isOn(Feature::AllocTrace)) {
    const Context &Origin = contextById(Given.Context);
    traceAllocation({Origin.Call, Origin.Site, Size, {}}, Block);
  }
  if (Size != UnknownSize)
    addBlock(Block, Size, Given);
}

} // namespace __ot
