// The table that instrumented code consults before an access. It only says when
// to call the hook, which asks the accounts, so an entry that is stale, shared
// or torn costs time or a check and never gives a false report. That is why it
// needs no lock.
#ifndef OT_BOUNDS_TABLE_H
#define OT_BOUNDS_TABLE_H

#include "options/Features.h"

#include <algorithm>

namespace __ot {

OT_INLINE bool isChecking() {
  return isOn(Feature::Bounds) && !ThisThread.InRuntime;
}

/// The first call decides whether addresses share entries or have shadow
/// memory. Returns false for want of memory.
bool openBoundsTable(bool AsShadow);
/// From now on, heap blocks are entered too.
void checkHeapBounds();
bool checksHeapBounds();

namespace detail {

/// An ot_extent, as one word.
using Entry = std::atomic<uint64_t>;

constexpr uint64_t pack(uint32_t Start, uint32_t Size) {
  return uint64_t{~Size} << 32 | Start;
}

/// Two objects have met in this entry, which calls the hook for good.
constexpr uint64_t Contested = pack(1, 0);

struct Entries {
  Entry &at(uintptr_t Address) const {
    return *reinterpret_cast<Entry *>(Table + (Address >> 1 & Mask));
  }

  uintptr_t Mask = __ot_bounds_mask;
  char *Table = reinterpret_cast<char *>(__ot_bounds_table);
};

OT_INLINE void claim(Entry &Place, uint64_t Mine) {
  uint64_t Old = Place.load(std::memory_order_relaxed);
  Place.store(!Old || uint32_t(Old) == uint32_t(Mine) ? Mine : Contested,
              std::memory_order_relaxed);
}

OT_INLINE void leave(Entry &Place, uint32_t Start) {
  if (uint32_t(Place.load(std::memory_order_relaxed)) == Start)
    Place.store(0, std::memory_order_relaxed);
}

void claimInterior(uintptr_t Start, size_t Size, uint64_t Mine);
void leaveInterior(uintptr_t Start, size_t Size);

} // namespace detail

/// Any access to a freed object calls the hook.
OT_INLINE void enterObject(uintptr_t Start, size_t Size, bool IsFreed = false) {
  const uint64_t Mine =
      detail::pack(Start, IsFreed ? 0 : std::min<size_t>(Size, UINT32_MAX - 1));
  detail::claim(detail::Entries().at(Start), Mine);
  if (isOn(Feature::ShadowAggressive))
    detail::claimInterior(Start, Size, Mine);
}

OT_INLINE void removeObject(uintptr_t Start, size_t Size) {
  detail::leave(detail::Entries().at(Start), Start);
  if (isOn(Feature::ShadowAggressive))
    detail::leaveInterior(Start, Size);
}

/// The start of the object that the address seems to lie in, or the address.
uintptr_t likelyStart(uintptr_t Address);

} // namespace __ot

#endif
