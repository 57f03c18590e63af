#include "guarantee/Trial.h"

#include "heap/Blocks.h"

#include <algorithm>
#include <iterator>

namespace __ot {

const Failure *GuaranteePolicy::onAllocation(const Call &Info, Context &,
                                             uint64_t Number) const {
  if (Listed && !Listed->push(Number))
    Process.LostTrack = true;
  return onOwnAllocation(Info);
}

const Failure *GuaranteePolicy::onOwnAllocation(const Call &) const {
  uint32_t Number = ++Counts.Failable;
  return Target <= Number && Number <= Last ? &UsualFailures[Failure::Error]
                                            : nullptr;
}

void GuaranteePolicy::onUnfailable(const Context &Origin) const {
  Counts.Unfailable += Origin.FailsWith == protocol::Libraries::Others;
}

void GuaranteePolicy::record(const Call &Info, Context &) const {
  if (Counts.Failable != Target)
    return;
  Failed = {nameOf(Info), Info.Size, Info.Site, {}, 0};
  Failed.Depth =
      captureStack(Info.Caller, Failed.Frames, std::size(Failed.Frames));
  encodeFrames(Failed.Frames, Failed.Depth);
}

/// Any other block borrows the number of the next allocation.
static bool hasOwnNumber(const Label &Tag) {
  return Tag.Holder == Owner::Program ||
         (Tag.Holder == Owner::Library &&
          isOperatorNew(contextById(Tag.Context).Call));
}

Survivors survivorsOf(const BlockNumbers &Numbers) {
  RecursionGuard InRuntime;
  Survivors Found{};
  visitBlocks([&](uintptr_t, BlockSlot &Slot) {
    Label Tag = Slot.label();
    if (Slot.state() != BlockState::Live || !hasOwnNumber(Tag) ||
        !std::binary_search(Numbers.begin(), Numbers.end(), Tag.Number))
      return;
    if (!Found.Blocks++ || Tag.Number < Found.First.Number)
      Found.First = Tag;
    Found.Bytes += Slot.size();
  });
  return Found;
}

} // namespace __ot
