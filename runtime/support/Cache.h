#ifndef OT_SUPPORT_CACHE_H
#define OT_SUPPORT_CACHE_H

#include "support/Compiler.h"

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace __ot {

/// A lock-free cache of words that each include their own key.
/// It uses one page at first and grows as it fills, since a forked copy pays
/// for each page that it touches. Valid when zero.
template <size_t MaxSlots> class Cache {
public:
  OT_INLINE std::atomic<uint64_t> &slot(uint64_t Hash) {
    return Slots[Hash & (FirstMask | MoreBits.load(std::memory_order_relaxed))];
  }

  /// Growing moves most keys' slots, and they are simply missed once more.
  void noteInsertion() {
    size_t Size = (FirstMask | MoreBits) + 1;
    if (Size < MaxSlots && ++Insertions > Size / 4) {
      clear();
      MoreBits = 2 * Size - 1;
    }
  }

  void clear() {
    Insertions = 0;
    for (size_t I = 0, Last = FirstMask | MoreBits; I <= Last; ++I)
      Slots[I].store(0, std::memory_order_relaxed);
  }

private:
  static constexpr size_t FirstMask = 511;

  std::atomic<size_t> MoreBits{0};
  std::atomic<size_t> Insertions{0};
  std::atomic<uint64_t> Slots[MaxSlots] = {};
};

} // namespace __ot

#endif
