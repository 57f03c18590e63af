#include "heap/Blocks.h"

#include "core/State.h"
#include "support/Storage.h"

namespace __ot {

using detail::Directory;
using detail::FanOut;
using detail::Stretch;
using detail::StretchRow;

std::atomic<StretchRow *> *detail::Directory;

constexpr unsigned LeastSlotsLog = 2;
constexpr unsigned MostSlotsLog = 15;

static Mutex DirectoryMutex;
static std::atomic<Stretch *> Newest;

// Outgrown tables go to the next stretch that needs their size, which spares
// most page faults.
static Mutex PoolMutex;
static void *Pool[MostSlotsLog + 1];

static BlockSlot *takeSlots(unsigned Log) {
  size_t Size = sizeof(BlockSlot) << Log;
  void *Slots;
  {
    Lock Guard(PoolMutex);
    Slots = Pool[Log];
    if (Slots)
      Pool[Log] = *static_cast<void **>(Slots);
  }
  return static_cast<BlockSlot *>(Slots ? memset(Slots, 0, Size)
                                        : allocateForever(Size));
}

static void returnSlots(void *Slots, unsigned Log) {
  Lock Guard(PoolMutex);
  *static_cast<void **>(Slots) = Pool[Log];
  Pool[Log] = Slots;
}

static bool isKept(const BlockSlot &Slot) {
  return !Slot.isEmpty() && Slot.state() != BlockState::Freed;
}

static unsigned slotCount(const Stretch &Home) {
  return Home.Slots ? 1U << (32 - Home.Shift) : 0;
}

/// Drops the freed slots, and leaves room for half as many blocks again.
static bool rebuild(Stretch &Home) {
  BlockSlot *Old = Home.Slots;
  unsigned OldCount = slotCount(Home), OldLog = 32 - Home.Shift;
  unsigned Kept = 0;
  for (unsigned I = 0; I < OldCount; ++I)
    Kept += isKept(Old[I]);
  auto Capacity = [](unsigned Log) { return (5U << Log) / 8; };
  unsigned Log = LeastSlotsLog;
  while (Capacity(Log) <= Kept + Kept / 2)
    ++Log;
  BlockSlot *Slots = Log <= MostSlotsLog ? takeSlots(Log) : nullptr;
  if (!Slots)
    return false;
  Home.Slots = Slots;
  Home.Shift = 32 - Log;
  Home.Spare = Capacity(Log) - Kept;
  for (unsigned I = 0; I < OldCount; ++I)
    if (isKept(Old[I]))
      Home.slotFor(Old[I].offset()) = Old[I];
  if (Old)
    returnSlots(Old, OldLog);
  return true;
}

static Stretch *makeStretch(uintptr_t Address) {
  Lock Guard(DirectoryMutex);
  if (Stretch *Raced = detail::findStretch(Address))
    return Raced;
  std::atomic<StretchRow *> &Row = Directory[(Address >> 32) % FanOut];
  if (!Row)
    Row = static_cast<StretchRow *>(mapStorage(FanOut * sizeof(StretchRow)));
  // A cache line each, as neighbours often belong to different threads.
  auto *Made = static_cast<Stretch *>(allocateForever(sizeof(Stretch) + 64));
  if (!Row || !Made || !rebuild(*Made))
    return nullptr;
  Made->Index = Address >> 16;
  Made->Next = Newest;
  Newest = Made;
  Row.load()[(Address >> 16) % FanOut] = Made;
  return Made;
}

void detail::addBlockSlowly(uintptr_t Address, BlockSlot Block) {
  Stretch *Home = findStretch(Address);
  if (Home || (Home = makeStretch(Address))) {
    Lock Guard(Home->Guard);
    if (Home->Spare || rebuild(*Home)) {
      BlockSlot &Slot = Home->slotFor(Address);
      Home->Spare -= Slot.isEmpty();
      Slot = Block;
      return;
    }
  }
  Process.LostTrack = true;
}

bool openBlockTable() {
  Lock Guard(DirectoryMutex);
  if (!Directory)
    Directory = static_cast<std::atomic<StretchRow *> *>(
        mapStorage(FanOut * sizeof *Directory));
  return Directory;
}

void visitBlocks(FunctionRef<void(uintptr_t, BlockSlot &)> Visit) {
  for (Stretch *Home = Newest; Home; Home = Home->Next) {
    Lock Guard(Home->Guard);
    for (unsigned I = 0, Count = slotCount(*Home); I < Count; ++I)
      if (BlockSlot &Slot = Home->Slots[I]; isKept(Slot))
        Visit(uintptr_t{Home->Index} << 16 | Slot.offset(), Slot);
  }
}

void visitBlockMutexes(MutexVisitor Visit) {
  Visit(DirectoryMutex);
  for (Stretch *Home = Newest; Home; Home = Home->Next)
    Visit(Home->Guard);
  Visit(PoolMutex);
}

} // namespace __ot
