#ifndef OT_CORE_GROWONLYTABLE_H
#define OT_CORE_GROWONLYTABLE_H

#include "core/Storage.h"
#include "support/FunctionRef.h"

namespace __ot {

/// A hash table that only grows, and is valid when zero.
template <typename T, size_t HeadCount = 256> class GrowOnlyTable {
public:
  /// Null for want of memory. `Fill` readies a new entry before others see it.
  template <typename Matcher, typename Filler>
  T *findOrAdd(uint64_t Hash, Matcher Matches, Filler Fill, bool &IsNew) {
    std::atomic<Link *> &Head = Heads[Hash % HeadCount];
    Link *Added = nullptr;
    Link *Newest = Head;
    do {
      for (Link *Each = Newest; Each; Each = Each->Next)
        if (Matches(Each->Value))
          return &Each->Value;
      if (!Added)
        Added = static_cast<Link *>(allocateForever(sizeof(Link)));
      if (!Added)
        return nullptr;
      Fill(Added->Value);
      Added->Next = Newest;
    } while (!Head.compare_exchange_weak(Newest, Added));
    IsNew = true;
    return &Added->Value;
  }

  void visit(FunctionRef<void(T &)> Visit) {
    for (std::atomic<Link *> &Head : Heads)
      for (Link *Each = Head; Each; Each = Each->Next)
        Visit(Each->Value);
  }

private:
  struct Link {
    T Value;
    Link *Next;
  };
  std::atomic<Link *> Heads[HeadCount];
};

} // namespace __ot

#endif
