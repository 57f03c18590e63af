// What the tables of locks, descriptors and threads share.
#ifndef OT_CHECKS_RESOURCETABLE_H
#define OT_CHECKS_RESOURCETABLE_H

#include "channel/Channel.h"
#include "stack/Places.h"

namespace __ot {

using protocol::Holding;
using protocol::Resource;

struct ResourceSlot {
  /// Zero while the slot is free.
  std::atomic<uintptr_t> Key;
  uint32_t Context;
  Resource Kind;
};

/// Enough to get past wrappers. Programs lock and close far more often than
/// they allocate, and those calls need no whole stack.
constexpr unsigned ShallowDepth = 8;

inline void recordHolding(uint32_t Where, Resource Kind, Holding State,
                          int Descriptor = 0) {
  const Context &Origin = contextById(Where);
  appendRecord(protocol::HeldFacts{Kind, Origin.Hash,
                                   static_cast<uint64_t>(Origin.Call), State,
                                   static_cast<uint64_t>(Descriptor)},
               placeOf(Origin));
}

/// For what is true of a context, however often it happens.
inline void recordHabit(uint32_t Where, Resource Kind, Holding State) {
  if (!contextById(Where).HasHabit.exchange(true))
    recordHolding(Where, Kind, State);
}

/// A table with no lock, since only a resource's holder changes its slot. What
/// finds no room goes unchecked.
template <typename Slot, size_t Size> class ResourceTable {
public:
  Slot *find(uintptr_t Key) {
    for (unsigned Probe = 0; Used && ~Key && Probe < Probes; ++Probe)
      if (Slot &Each = slot(Key, Probe); Each.Key == ~Key)
        return &Each;
    return nullptr;
  }

  Slot *claim(uintptr_t Key) {
    if (!Used)
      Used = true;
    Slot *Found = find(Key);
    for (unsigned Probe = 0; !Found && Probe < Probes; ++Probe)
      if (uintptr_t Free = 0;
          slot(Key, Probe).Key.compare_exchange_strong(Free, ~Key))
        Found = &slot(Key, Probe);
    return Found;
  }

  void release(uintptr_t Key) {
    if (Slot *Found = find(Key))
      Found->Key = 0;
  }

  template <typename Visitor> void visit(Visitor Visit) {
    for (size_t I = 0; Used && I < Size; ++I)
      if (uintptr_t Hidden = Slots[I].Key)
        Visit(~Hidden, Slots[I]);
  }

  bool wasUsed() const { return Used; }

  void clear() {
    visit([](uintptr_t, Slot &Each) { Each.Key = 0; });
  }

private:
  static constexpr unsigned Probes = 4;

  Slot &slot(uintptr_t Key, unsigned Probe) {
    return Slots[((Key * 0x9e3779b97f4a7c15 >> 40) + Probe) % Size];
  }

  std::atomic<bool> Used{false};
  /// Keys are inverted, so that they keep no block reachable.
  Slot Slots[Size] = {};
};

} // namespace __ot

#endif
