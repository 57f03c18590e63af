#include "heap/Blocks.h"

#include "core/State.h"
#include "core/Storage.h"
#include "platform/Allocator.h"

#include <algorithm>

namespace __ot {

using detail::Directory;
using detail::FanOut;
using detail::Shard;
using detail::ShardRow;

std::atomic<ShardRow *> *detail::Directory;

unsigned detail::GranuleLog;

constexpr unsigned MinSlotsLog = 3;
constexpr unsigned MaxSlotsLog = 14;

static Mutex DirectoryMutex;
static std::atomic<Shard *> Newest;

// Outgrown tables go to the next shard that needs their size, which spares
// most page faults.
static Mutex PoolMutex;
static void *Pool[MaxSlotsLog + 1];

static BlockSlot *takeSlots(unsigned Log) {
  size_t Size = sizeof(BlockSlot) << Log;
  void *Slots;
  {
    Lock Guard(PoolMutex);
    Slots = Pool[Log];
    if (Slots)
      Pool[Log] = *static_cast<void **>(Slots);
  }
  return static_cast<BlockSlot *>(Slots ? Slots : allocateForever(Size));
}

static void returnSlots(void *Slots, unsigned Log) {
  Lock Guard(PoolMutex);
  *static_cast<void **>(Slots) = Pool[Log];
  Pool[Log] = Slots;
}

static bool isKept(const BlockSlot &Slot) {
  return !Slot.isEmpty() && Slot.state() != BlockState::Freed;
}

/// Drops the freed slots, and leaves room for a third as many blocks again.
static bool rebuild(Shard &Home) {
  BlockSlot *Old = Home.Slots, *OldEnd = Old + Home.Used;
  unsigned Kept = std::count_if(Old, OldEnd, isKept);
  unsigned Log = MinSlotsLog;
  while ((1U << Log) <= Kept + Kept / 3 + 1)
    ++Log;
  BlockSlot *Slots = takeSlots(Log);
  if (!Slots)
    return false;
  Slots[0] = {};
  Home.Used = 1;
  for (const BlockSlot *Each = Old; Each != OldEnd; ++Each) {
    if (Each->isEmpty())
      continue;
    Home.entryFor(Each->offset()) = isKept(*Each) ? Home.Used : 0;
    if (isKept(*Each))
      Slots[Home.Used++] = *Each;
  }
  if (Old)
    returnSlots(Old, __builtin_ctz(Home.Room));
  Home.Slots = Slots;
  Home.Room = 1U << Log;
  return true;
}

static Shard *makeShard(uintptr_t Address) {
  Lock Guard(DirectoryMutex);
  if (Shard *Raced = detail::findShard(Address))
    return Raced;
  std::atomic<ShardRow *> &Row = Directory[(Address >> 32) % FanOut];
  if (!Row)
    Row = static_cast<ShardRow *>(allocateForever(FanOut * sizeof(ShardRow)));
  size_t IndexSize = sizeof(uint16_t) << (16 - detail::GranuleLog);
  auto *Fresh =
      static_cast<Shard *>(allocateForever(sizeof(Shard) + IndexSize));
  if (!Row || !Fresh || !rebuild(*Fresh))
    return nullptr;
  Fresh->Number = Address >> 16;
  Fresh->Next = Newest;
  Newest = Fresh;
  Row.load()[(Address >> 16) % FanOut] = Fresh;
  return Fresh;
}

void detail::addBlockSlowly(uintptr_t Address, BlockSlot Block) {
  Shard *Home = findShard(Address);
  if (Home || (Home = makeShard(Address))) {
    Lock Guard(Home->Guard);
    if (Home->tryAdd(Block) || (rebuild(*Home) && Home->tryAdd(Block)))
      return;
  }
  Process.LostTrack = true;
}

bool openBlockTable() {
  Lock Guard(DirectoryMutex);
  // The C library's smallest chunk is 32 bytes; other allocators' can be 8.
  detail::GranuleLog = usesSystemAllocator() ? 5 : 3;
  if (!Directory)
    Directory = static_cast<std::atomic<ShardRow *> *>(
        allocateForever(FanOut * sizeof *Directory));
  return Directory;
}

bool detail::IsObserved;
static bool CountsBytes;
static std::atomic<uint64_t> LiveBytes;
static void (*Observe)(uintptr_t, size_t, BlockState);

void startCountingBytes() { detail::IsObserved = CountsBytes = true; }
uint64_t liveBytes() { return LiveBytes; }

void observeBlocks(void (*Observer)(uintptr_t, size_t, BlockState)) {
  Observe = Observer;
  detail::IsObserved = true;
}

static uint64_t programsBytes(BlockSlot Block) {
  Label Tag = Block.label();
  bool IsPrograms = Tag.Holder == Owner::Program ||
                    (Tag.Holder == Owner::Library && Tag.Kind >= Family::New);
  return Block.state() == BlockState::Live && IsPrograms ? Block.size() : 0;
}

void detail::notifyAddition(const void *Start, BlockSlot Added) {
  if (CountsBytes)
    LiveBytes += programsBytes(Added) - programsBytes(findBlock(Start));
  if (Observe)
    Observe(reinterpret_cast<uintptr_t>(Start), Added.size(), Added.state());
}

void detail::notifyRelease(const void *Start, BlockSlot Before,
                           BlockState Now) {
  if (CountsBytes)
    LiveBytes -= programsBytes(Before);
  if (Observe)
    Observe(reinterpret_cast<uintptr_t>(Start), Before.size(), Now);
}

void *reallocateInTable(void *Block, size_t Size) {
  // It leaves the table first: another thread may get its address at once.
  BlockSlot Old = Block ? removeBlock(Block) : BlockSlot();
  void *Moved = Real.Realloc(Block, Size);
  if (!Moved && Size && Old.state() == BlockState::Live)
    addBlock(Block, Old);
  return Moved;
}

void visitBlocks(FunctionRef<void(uintptr_t, BlockSlot &)> Visit) {
  for (Shard *Home = Newest; Home; Home = Home->Next) {
    Lock Guard(Home->Guard);
    for (unsigned I = 1; I < Home->Used; ++I)
      if (BlockSlot &Slot = Home->Slots[I]; isKept(Slot))
        Visit(uintptr_t{Home->Number} << 16 | Slot.offset(), Slot);
  }
}

BlockSlot findBlockAround(uintptr_t Address, size_t &Offset) {
  BlockSlot Found;
  visitBlocks([&](uintptr_t Start, BlockSlot &Slot) {
    if (Address - Start < Slot.size()) {
      Found = Slot;
      Offset = Address - Start;
    }
  });
  return Found;
}

void visitBlockMutexes(MutexVisitor Visit) {
  Visit(DirectoryMutex);
  for (Shard *Home = Newest; Home; Home = Home->Next)
    Visit(Home->Guard);
  Visit(PoolMutex);
}

} // namespace __ot
