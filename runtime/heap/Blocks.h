// The table of heap blocks. Each 64 KiB of addresses is a shard with its own
// lock, so threads rarely contend, and a dense array of 16-byte slots. An index
// with an entry for each address at which a block can start finds the slot
// without a search, as a mispredicted probe costs as much as malloc itself.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_HEAP_BLOCKS_H
#define OT_HEAP_BLOCKS_H

#include "core/Call.h"
#include "core/Mutex.h"
#include "support/FunctionRef.h"

namespace __ot {

enum class BlockState : uint8_t {
  Unknown,
  Live,
  /// Its slot is kept, since the allocator will soon hand the address out
  /// again.
  Freed,
  /// Freed by the program, but held back from the allocator.
  Held,
};

/// What the table holds of a block. No slot holds a whole address, so that the
/// table keeps no block reachable for a leak checker.
class BlockSlot {
public:
  BlockSlot() = default;
  OT_INLINE BlockSlot(uintptr_t Address, size_t Size, const Label &Tag)
      : Bits((Address & 0xffff) | field(BlockState::Live, StateShift) |
             field(Tag.Kind, KindShift) | field(Tag.Holder, HolderShift) |
             field(Tag.Counted, CountedShift) |
             field(Tag.Guarded, GuardedShift) | field(Size, SizeShift)),
        Context(Tag.Context), Number(Tag.Number) {}

  uint16_t offset() const { return Bits; }
  size_t size() const { return Bits >> SizeShift; }
  BlockState state() const { return BlockState(Bits >> StateShift & 3); }
  Label label() const {
    return {Context,
            Number,
            Family(Bits >> KindShift & 3),
            Owner(Bits >> HolderShift & 3),
            (Bits >> CountedShift & 1) != 0,
            isGuarded()};
  }
  bool isGuarded() const { return Bits >> GuardedShift & 1; }

  bool isEmpty() const { return Bits == 0; }
  void setState(BlockState State) {
    Bits = (Bits & ~field(3, StateShift)) | field(State, StateShift);
  }
  /// The context of the release takes the place of the block's number.
  void markReleased(uint32_t Releaser, BlockState State) {
    setState(State);
    Number = Releaser;
  }
  uint32_t releaser() const { return Number; }
  void stopGuarding() { Bits &= ~field(1, GuardedShift); }
  void stopCounting() { Bits &= ~field(1, CountedShift); }

private:
  enum : unsigned {
    StateShift = 16,
    KindShift = 18,
    HolderShift = 20,
    CountedShift = 22,
    GuardedShift = 23,
    SizeShift = 24,
  };

  template <typename T> static constexpr uint64_t field(T Value, unsigned At) {
    return static_cast<uint64_t>(Value) << At;
  }

  uint64_t Bits = 0;
  uint32_t Context = 0;
  uint32_t Number = 0;
};

namespace detail {

/// No two blocks start within this power of two of each other.
extern OT_HIDDEN unsigned GranuleLog;

struct Shard {
  Mutex Guard;
  uint16_t Used, Room;
  uint32_t Number;
  /// The first is always empty.
  BlockSlot *Slots;
  Shard *Next;

  /// The index follows the shard, which spares each call a dependent load.
  OT_INLINE uint16_t &entryFor(uint16_t Offset) {
    return reinterpret_cast<uint16_t *>(this + 1)[Offset >> GranuleLog];
  }

  OT_INLINE bool tryAdd(BlockSlot Block) {
    uint16_t &Entry = entryFor(Block.offset());
    if (!Entry) {
      if (OT_UNLIKELY(Used == Room))
        return false;
      Entry = Used++;
    }
    Slots[Entry] = Block;
    return true;
  }
};

constexpr unsigned FanOut = 1 << 16;
using ShardRow = std::atomic<Shard *>;
extern OT_HIDDEN std::atomic<ShardRow *> *Directory;

OT_INLINE Shard *findShard(uintptr_t Address) {
  ShardRow *Row =
      Directory[(Address >> 32) % FanOut].load(std::memory_order_acquire);
  return OT_LIKELY(Row)
             ? Row[(Address >> 16) % FanOut].load(std::memory_order_acquire)
             : nullptr;
}

void addBlockSlowly(uintptr_t Address, BlockSlot Block);

extern OT_HIDDEN bool IsObserved;
void notifyAddition(const void *Start, BlockSlot Added);
void notifyRelease(const void *Start, BlockSlot Before, BlockState Now);

} // namespace detail

/// Comes before any other use. Returns false for want of memory.
bool openBlockTable();

/// Replaces whatever was known of the address.
OT_INLINE void addBlock(const void *Start, BlockSlot Block) {
  if (OT_UNLIKELY(detail::IsObserved))
    detail::notifyAddition(Start, Block);
  auto Address = reinterpret_cast<uintptr_t>(Start);
  if (detail::Shard *Home = detail::findShard(Address); OT_LIKELY(Home)) {
    Lock Guard(Home->Guard);
    if (OT_LIKELY(Home->tryAdd(Block)))
      return;
  }
  detail::addBlockSlowly(Address, Block);
}

OT_INLINE void addBlock(const void *Start, size_t Size, const Label &Tag) {
  addBlock(Start, BlockSlot(reinterpret_cast<uintptr_t>(Start), Size, Tag));
}

/// Returns the slot as it was. If it is in that state, calls `Change` on it
/// under the lock.
template <typename Changer>
OT_INLINE BlockSlot changeBlock(const void *Start, BlockState State,
                                Changer Change) {
  auto Address = reinterpret_cast<uintptr_t>(Start);
  detail::Shard *Home = detail::findShard(Address);
  if (OT_UNLIKELY(!Home))
    return {};
  Lock Guard(Home->Guard);
  BlockSlot &Slot = Home->Slots[Home->entryFor(Address)];
  if (OT_UNLIKELY(Slot.offset() != static_cast<uint16_t>(Address)))
    return {};
  BlockSlot Before = Slot;
  if (OT_LIKELY(Slot.state() == State))
    Change(Slot);
  return Before;
}

OT_INLINE BlockSlot findBlock(const void *Start) {
  return changeBlock(Start, BlockState::Live, [](BlockSlot &) {});
}

/// For whoever has changed a block's state, before the allocator gets it back.
OT_INLINE void noteRelease(const void *Start, BlockSlot Before,
                           BlockState Now) {
  if (OT_UNLIKELY(detail::IsObserved))
    detail::notifyRelease(Start, Before, Now);
}

OT_INLINE BlockSlot removeBlock(const void *Start) {
  BlockSlot Before = changeBlock(Start, BlockState::Live, [](BlockSlot &Slot) {
    Slot.markReleased(0, BlockState::Freed);
  });
  if (Before.state() == BlockState::Live)
    noteRelease(Start, Before, BlockState::Freed);
  return Before;
}

/// For a held block that its allocator is about to get.
inline void markGivenBack(const void *Block) {
  BlockSlot Held = changeBlock(Block, BlockState::Held, [](BlockSlot &Slot) {
    Slot.setState(BlockState::Freed);
  });
  noteRelease(Block, Held, BlockState::Freed);
}

/// The real realloc, which takes the old block out of the table.
void *reallocateInTable(void *Block, size_t Size);

/// The total of the program's own live blocks is kept only on request, at
/// start.
void startCountingBytes();
uint64_t liveBytes();

/// Sets the one observer of every later change of a block's state.
void observeBlocks(void (*Observer)(uintptr_t Start, size_t Size, BlockState));

/// Visits the blocks that the allocator has not got back, each while locked.
void visitBlocks(FunctionRef<void(uintptr_t Address, BlockSlot &)> Visit);
/// Searches the whole table. The slot is empty if no block holds the address.
BlockSlot findBlockAround(uintptr_t Address, size_t &Offset);

void visitBlockMutexes(MutexVisitor Visit);

} // namespace __ot

#endif
