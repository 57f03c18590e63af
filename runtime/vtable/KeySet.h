#ifndef OT_VTABLE_KEYSET_H
#define OT_VTABLE_KEYSET_H

#include "platform/Memory.h"
#include "support/Compiler.h"

#include <atomic>

namespace __ot {

template <typename... Words> OT_INLINE uint64_t keyOf(Words... All) {
  uint64_t Key = 0;
  ((Key = (Key ^ (uint64_t)All) * 0x9e3779b97f4a7c15, Key ^= Key >> 29), ...);
  return Key | uint64_t{1} << 63;
}

/// A lock-free set of keys, each with room for a text. Unlike a Cache it never
/// forgets; once full, it takes no more. Valid when zero.
class KeySet {
public:
  struct Entry {
    std::atomic<uint64_t> Key;
    std::atomic<const char *> Text;
  };

  OT_INLINE Entry *find(uint64_t Key) const {
    Entry *All = Entries.load(std::memory_order_acquire);
    for (size_t I = 0; All && I < MaxProbes; ++I) {
      Entry &Each = All[(Key + I) % Room];
      uint64_t Held = Each.Key.load(std::memory_order_relaxed);
      if (Held == Key || !Held)
        return Held ? &Each : nullptr;
    }
    return nullptr;
  }

  /// Null if the key was there already, or if there is no room.
  Entry *add(uint64_t Key) {
    Entry *All = open();
    for (size_t I = 0; All && I < MaxProbes; ++I) {
      Entry &Each = All[(Key + I) % Room];
      uint64_t Held = 0;
      if (Each.Key.compare_exchange_strong(Held, Key))
        return &Each;
      if (Held == Key)
        break;
    }
    return nullptr;
  }

private:
  static constexpr size_t Room = 1 << 16, MaxProbes = 32;

  Entry *open() {
    Entry *None = nullptr;
    if (!Entries)
      if (auto *Fresh = static_cast<Entry *>(mapStorage(Room * sizeof(Entry))))
        if (!Entries.compare_exchange_strong(None, Fresh))
          unmapStorage(Fresh, Room * sizeof(Entry));
    return Entries;
  }

  std::atomic<Entry *> Entries{nullptr};
};

} // namespace __ot

#endif
