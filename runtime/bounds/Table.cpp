#include "bounds/Table.h"

#include "backstop/Allocator.h"
#include "heap/Blocks.h"
#include "options/Features.h"
#include "support/Print.h"

#include <algorithm>

static ot_extent NothingKnown;
ot_extent *__ot_bounds_table = &NothingKnown;
uintptr_t __ot_bounds_mask;

namespace __ot {

constexpr uintptr_t Granule = 16;
/// Of a larger object, only so much at each end leads back to its start.
constexpr size_t MostMarked = 1 << 20;

static constexpr uint64_t pack(uint32_t Start, uint32_t Size) {
  return uint64_t{~Size} << 32 | Start;
}

/// Two objects have met in this entry, which calls the hook for good.
constexpr uint64_t Contested = pack(1, 0);

static bool ChecksHeap, BlocksTouch;

static std::atomic<uint64_t> &entryFor(uintptr_t Address) {
  return *reinterpret_cast<std::atomic<uint64_t> *>(
      reinterpret_cast<char *>(__ot_bounds_table) +
      (Address >> 1 & __ot_bounds_mask));
}

template <typename Visitor>
static OT_INLINE void visitEntries(uintptr_t Start, size_t Size,
                                   Visitor Visit) {
  Visit(entryFor(Start));
  if (!isOn(Feature::ShadowAggressive))
    return;
  // Where blocks touch, the end of one belongs to the next.
  size_t Last = Size - (Size && BlocksTouch);
  for (size_t At = Granule; At <= Last; At += Granule) {
    if (At == MostMarked && Last > 2 * MostMarked)
      At = (Last - MostMarked) & -Granule;
    Visit(entryFor(Start + At));
  }
}

void enterObject(uintptr_t Start, size_t Size, bool IsFreed) {
  const uint64_t Mine =
      pack(Start, IsFreed ? 0 : std::min<size_t>(Size, UINT32_MAX - 1));
  visitEntries(Start, Size, [&](std::atomic<uint64_t> &Entry) {
    uint64_t Old = Entry.load(std::memory_order_relaxed);
    Entry.store(!Old || uint32_t(Old) == uint32_t(Start) ? Mine : Contested,
                std::memory_order_relaxed);
  });
}

void removeObject(uintptr_t Start, size_t Size) {
  visitEntries(Start, Size, [&](std::atomic<uint64_t> &Entry) {
    if (uint32_t(Entry.load(std::memory_order_relaxed)) == uint32_t(Start))
      Entry.store(0, std::memory_order_relaxed);
  });
}

uintptr_t likelyStart(uintptr_t Address) {
  uint64_t Entry = entryFor(Address).load(std::memory_order_relaxed);
  return !Entry || Entry == Contested ? Address
                                      : Address - uint32_t(Address - Entry);
}

bool openBoundsTable(bool AsShadow) {
  if (__ot_bounds_mask)
    return true;
  // An entry of 8 bytes stands for 16.
  constexpr size_t ShadowSize = size_t{1} << 46, SharedSize = size_t{1} << 27;
  size_t Size = AsShadow ? ShadowSize : SharedSize;
  void *Table = mapSparse(Size);
  if (!Table && AsShadow) {
    printLine("overthrow: warning: there is no room for shadow memory; "
              "checking bounds without it");
    Table = mapSparse(Size = SharedSize);
  }
  if (!Table) {
    printLine("overthrow: warning: there is no memory to check bounds with");
    return false;
  }
  __ot_bounds_table = static_cast<ot_extent *>(Table);
  __atomic_store_n(&__ot_bounds_mask, Size - sizeof(ot_extent),
                   __ATOMIC_RELEASE);
  return true;
}

void checkHeapBounds() {
  static std::atomic<bool> Done;
  if (Done.exchange(true))
    return;
  // A library could free a block unseen, and get a larger one in its place.
  ChecksHeap = Process.Accounts != protocol::Backstop::Inactive;
  if (!ChecksHeap)
    return printLine("overthrow: warning: the backstop is inactive, so the "
                     "bounds of heap blocks go unchecked");
  BlocksTouch = !usesSystemAllocator();
  expectQuarantine();
  observeBlocks([](uintptr_t Start, size_t Size, BlockState State) {
    if (State == BlockState::Freed)
      removeObject(Start, Size);
    else
      enterObject(Start, Size, State == BlockState::Held);
  });
}

bool checksHeapBounds() { return ChecksHeap; }

} // namespace __ot
