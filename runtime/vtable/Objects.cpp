// Reads an object that may not be there, mostly without a system call.
#include "vtable/VirtualCall.h"

#include "core/State.h"
#include "heap/Blocks.h"
#include "platform/Copying.h"
#include "platform/Probing.h"
#include "vtable/KeySet.h"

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

bool readTable(VirtualCall &Info) {
  static KeySet ReadablePages;
  constexpr size_t SmallestPage = 4096;
  uint64_t Page = keyOf(Info.Object / SmallestPage);
  bool IsAligned = Info.Object % sizeof Info.Table == 0;
  if (OT_LIKELY(IsAligned &&
                ((staysMapped(Info.Object) && ReadablePages.find(Page)) ||
                 isEarlyInLiveBlock(Info.Object)))) {
    Info.Table = *reinterpret_cast<const uintptr_t *>(Info.Object);
    return true;
  }
  ConfinementBypass Bypass;
  if (!copySafely(&Info.Table, Info.Object, sizeof Info.Table))
    return false;
  if (staysMapped(Info.Object))
    ReadablePages.add(Page);
  return true;
}

} // namespace __ot
