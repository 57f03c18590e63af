#include "checks/Losses.h"

#include "core/GrowOnlyTable.h"
#include "core/Numbers.h"
#include "overthrow/hash.h"

namespace __ot {
namespace {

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
