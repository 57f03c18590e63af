#include "checks/Losses.h"

#include "core/Numbers.h"
#include "overthrow/hash.h"

namespace __ot {
namespace {

/// A hash table that only grows, and is valid when zero.
template <typename T> class GrowOnlyTable {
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
  static constexpr size_t HeadCount = 256;
  std::atomic<Link *> Heads[HeadCount];
};

GrowOnlyTable<Loss> Losses;
/// By their text: each object that has an inline function has its own copy.
GrowOnlyTable<uint64_t> SiteHashes;

bool isNewSite(ot_site Site) {
  uint64_t Hash = hashBytes(Site, strlen(Site));
  bool IsNew = false;
  SiteHashes.findOrAdd(
      Hash, [&](uint64_t Known) { return Known == Hash; },
      [&](uint64_t &Added) { Added = Hash; }, IsNew);
  return IsNew;
}

} // namespace

LossStatus addLoss(const Label &Tag, size_t Size, ot_site Site) {
  // A child of fork keeps its own losses apart from its parent's.
  auto Matches = [&](const Loss &Known) {
    return Known.First.Tag.Context == Tag.Context &&
           isInherited(Known.First.Tag.Number) == isInherited(Tag.Number);
  };
  bool IsNew = false;
  Loss *Entry = Losses.findOrAdd(
      Tag.Context, Matches, [&](Loss &Added) { Added.First.Tag = Tag; }, IsNew);
  if (!Entry)
    return LossStatus::NoMemory;
  Entry->All.add(Size);
  if (Tag.Counted && Entry->Counted.add(Size))
    Entry->FirstCounted = Tag.Number;
  return IsNew && isNewSite(Site) ? LossStatus::NewSite : LossStatus::KnownSite;
}

void visitLosses(FunctionRef<void(Loss &)> Visit) { Losses.visit(Visit); }

} // namespace __ot
