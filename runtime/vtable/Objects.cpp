// Reads an object that may not be there, mostly without a system call.
#include "vtable/VirtualCall.h"

#include "core/State.h"
#include "heap/Blocks.h"
#include "platform/Copying.h"
#include "platform/Probing.h"
#include "vtable/Memo.h"

namespace __ot {

static bool isEarlyInLiveBlock(uintptr_t Address) {
  constexpr size_t Step = alignof(max_align_t), Furthest = 256;
  if (isDormant())
    return false;
  for (size_t Back = Address % Step; Back <= Furthest; Back += Step)
    if (BlockSlot Block = findBlock(reinterpret_cast<void *>(Address - Back));
        Block.state() == BlockState::Live)
      // The table ignores the bits above an address.
      return Back + sizeof Address <= Block.size() && !(Address >> 48);
  return false;
}

bool readTable(VirtualCall &Made) {
  static Memo ReadablePages;
  constexpr size_t SmallestPage = 4096;
  uint64_t Page = keyOf(Made.Object / SmallestPage);
  bool IsAligned = Made.Object % sizeof Made.Table == 0;
  if (OT_LIKELY(IsAligned &&
                ((staysMapped(Made.Object) && ReadablePages.find(Page)) ||
                 isEarlyInLiveBlock(Made.Object)))) {
    Made.Table = *reinterpret_cast<const uintptr_t *>(Made.Object);
    return true;
  }
  Unconfined Own;
  if (!copySafely(&Made.Table, Made.Object, sizeof Made.Table))
    return false;
  if (staysMapped(Made.Object))
    ReadablePages.add(Page);
  return true;
}

} // namespace __ot
