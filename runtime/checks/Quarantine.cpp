#include "checks/Quarantine.h"

#include "checks/Guards.h"
#include "checks/Misuse.h"
#include "checks/StalePointers.h"
#include "options/Features.h"
#include "platform/Allocator.h"
#include "platform/Threads.h"
#include "stack/Contexts.h"

#include <algorithm>
#include <cstring>

namespace __ot {

static bool isUntouched(const void *Block, const BlockSlot &Held) {
  const auto *Bytes = static_cast<const uint8_t *>(Block);
  size_t Size = std::min(Held.size(), MaxPoisoned);
  return !Size ||
         (Bytes[0] == FreedByte && memcmp(Bytes, Bytes + 1, Size - 1) == 0);
}

static void checkUntouched(const void *Block, const BlockSlot &Held) {
  if (isUntouched(Block, Held))
    return;
  const auto *Bytes = static_cast<const uint8_t *>(Block);
  size_t Offset = 0;
  while (Offset < Held.size() && Bytes[Offset] == FreedByte)
    ++Offset;
  recordWriteAfterFree(Held, Offset);
}

namespace {

/// The latest freed blocks of some size. It holds their addresses inverted, as
/// one past the end of a live block can be the start of a freed one.
template <size_t Length, void (*Retire)(void *, size_t) = retireBlock>
class Quarantine {
public:
  void admit(void *Block) {
    size_t Turn;
    uintptr_t Hidden = ~reinterpret_cast<uintptr_t>(Block), Oldest;
    if (isSingleThreaded()) {
      Turn = Next.load(std::memory_order_relaxed);
      Next.store(Turn + 1, std::memory_order_relaxed);
      Oldest = Ring[Turn % Length].load(std::memory_order_relaxed);
      Ring[Turn % Length].store(Hidden, std::memory_order_relaxed);
    } else {
      Oldest = Ring[Next++ % Length].exchange(Hidden);
    }
    if (Oldest)
      evict(reinterpret_cast<void *>(~Oldest));
  }

  void check() {
    for (std::atomic<uintptr_t> &Slot : Ring)
      if (uintptr_t Hidden = Slot.load() ? Slot.exchange(0) : 0) {
        auto *Block = reinterpret_cast<void *>(~Hidden);
        checkUntouched(Block, findBlock(Block));
      }
  }

private:
  static void evict(void *Block) {
    BlockSlot Held = findBlock(Block);
    checkUntouched(Block, Held);
    Retire(Block, Held.size());
  }

  std::atomic<size_t> Next{0};
  std::atomic<uintptr_t> Ring[Length] = {};
};

} // namespace

static void retireForeign(void *Block, size_t) {
  markGivenBack(Block);
  Real.SystemFree(Block);
}

/// Enough to get past wrappers; releases are not points, so need no whole
/// stack.
constexpr unsigned ReleaseDepth = 4;
constexpr size_t LargestHeld = 8 << 20;
constexpr size_t LargestTiny = 256;
/// Worth its cost only where every access is checked.
static Quarantine<8192> TinyBlocks;
static Quarantine<1024> SmallBlocks;
static Quarantine<4> LargeBlocks;
static Quarantine<256, retireForeign> ForeignBlocks;

void checkAllBlocks() {
  // Another thread may be about to fill a block that it has just released.
  if (isSingleThreaded()) {
    constexpr size_t MaxTouched = 8;
    void *Touched[MaxTouched];
    size_t Count = 0;
    visitBlocks([&](uintptr_t Start, BlockSlot &Slot) {
      auto *Block = reinterpret_cast<void *>(Start);
      if (Slot.state() == BlockState::Live)
        checkGuardInPlace(Start, Slot);
      else if (Count < MaxTouched && !isUntouched(Block, Slot))
        Touched[Count++] = Block;
    });
    for (size_t I = 0; I < Count; ++I)
      checkUntouched(Touched[I], findBlock(Touched[I]));
    return;
  }
  checkAllGuards();
  if (isOn(Feature::Bounds))
    TinyBlocks.check();
  SmallBlocks.check();
  LargeBlocks.check();
  ForeignBlocks.check();
}

void releaseWithChecks(const Call &Info, Family Kind, void *Block) {
  uint32_t Releaser = contextOf(Info, ReleaseDepth);
  BlockSlot Before = changeBlock(Block, BlockState::Live, [&](BlockSlot &Slot) {
    Slot.markReleased(Releaser, Slot.size() > LargestHeld ? BlockState::Freed
                                                          : BlockState::Held);
  });
  if (OT_UNLIKELY(Before.state() != BlockState::Live)) {
    if (!recordIfBadRelease(Info, Block, Before))
      Real.Free(Block);
    return;
  }
  checkGuard(Block, Before);
  noteRelease(Block, Before,
              Before.size() > LargestHeld ? BlockState::Freed
                                          : BlockState::Held);
  if (OT_UNLIKELY(Before.label().Kind != Kind))
    recordIfMismatched(Info, Kind, Before);
  if (Before.size() > LargestHeld)
    return Real.Free(Block);
  memset(Block, FreedByte, std::min(Before.size(), MaxPoisoned));
  // Most trials only take down what was there, so giving it back would not pay.
  if (Before.label().Number < Process.FirstFailure && Process.Guarding &&
      isSingleThreaded())
    return;
  if (Before.size() <= LargestTiny && isOn(Feature::Bounds))
    TinyBlocks.admit(Block);
  else if (Before.size() <= MaxPoisoned)
    SmallBlocks.admit(Block);
  else
    LargeBlocks.admit(Block);
}

bool releaseForeignBlock(const Call &Info, void *Block, size_t Size,
                         const Label &Tag, bool MayHold) {
  bool Holds = MayHold && Size <= MaxPoisoned;
  BlockState Now = Holds ? BlockState::Held : BlockState::Freed;
  uint32_t Releaser = contextOf(Info, ReleaseDepth);
  addBlock(Block, Size, Tag);
  noteRelease(
      Block,
      changeBlock(Block, BlockState::Live,
                  [&](BlockSlot &Slot) { Slot.markReleased(Releaser, Now); }),
      Now);
  if (Holds) {
    memset(Block, FreedByte, Size);
    ForeignBlocks.admit(Block);
  }
  return Holds;
}

void *reallocateWithChecks(const Call &Info, void *Block, size_t Guard) {
  BlockSlot Old = findBlock(Block);
  bool IsLive = Old.state() == BlockState::Live;
  if (!IsLive && recordIfBadRelease(Info, Block, Old))
    return Real.Calloc(1, Info.Size + Guard);
  if (IsLive)
    checkGuard(Block, Old);
  if (!IsLive || !Info.Size || Old.size() > MaxPoisoned)
    return reallocateInTable(Block, Info.Size + Guard);
  void *Moved = Real.Malloc(Info.Size + Guard);
  if (!Moved)
    return nullptr;
  size_t Kept =
      std::min(std::max(Real.UsableSize(Block), Old.size()), Info.Size);
  memcpy(Moved, Block, Kept);
  fillFresh(Moved, Kept);
  releaseWithChecks(Info, Info.Site ? Family::Malloc : Family::Any, Block);
  return Moved;
}

} // namespace __ot
