#include "bounds/Table.h"

#include "heap/Blocks.h"
#include "platform/Allocator.h"
#include "support/Print.h"

static ot_extent NothingKnown;
ot_extent *__ot_bounds_table = &NothingKnown;
uintptr_t __ot_bounds_mask;

namespace __ot {

using namespace detail;

static bool ChecksHeap, BlocksTouch;

template <typename Visitor>
static OT_INLINE void visitInterior(uintptr_t Start, size_t Size,
                                    Visitor Visit) {
  // Of a larger object, only so much at each end leads back to its start.
  constexpr size_t MaxMarked = 1 << 20, Granule = 16;
  // Where blocks touch, the end of one belongs to the next.
  const size_t Last = Size - (Size && BlocksTouch);
  const Entries All;
  for (size_t At = Granule; At <= Last; At += Granule) {
    if (At == MaxMarked && Last > 2 * MaxMarked)
      At = (Last - MaxMarked) & -Granule;
    Visit(All.at(Start + At));
  }
}

void detail::claimInterior(uintptr_t Start, size_t Size, uint64_t Mine) {
  visitInterior(Start, Size, [&](Entry &Each) { claim(Each, Mine); });
}

void detail::leaveInterior(uintptr_t Start, size_t Size) {
  visitInterior(Start, Size, [&](Entry &Each) { leave(Each, Start); });
}

uintptr_t likelyStart(uintptr_t Address) {
  uint64_t Known = Entries().at(Address).load(std::memory_order_relaxed);
  return !Known || Known == Contested ? Address
                                      : Address - uint32_t(Address - Known);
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
