#include "options/Features.h"

#include "bounds/Table.h"
#include "heap/Blocks.h"
#include "injection/FailurePolicy.h"
#include "options/Options.h"
#include "stack/Contexts.h"

#include <utility>

namespace __ot {

static FeatureSet applyOptions(FeatureSet Set) {
  const std::pair<Feature, bool> Allowed[] = {
      {Feature::Bounds, Options.Bounds},
      {Feature::Shadow, Options.Bounds && Options.Shadow},
      {Feature::ShadowAggressive, Options.Bounds && Options.ShadowAggressive},
      {Feature::Trace, Options.Trace},
      {Feature::AllocTrace, Options.AllocTrace},
      {Feature::Autofree, Options.Autofree},
      {Feature::Fuzz, Options.Fuzz},
      {Feature::VTable, Options.VTable},
      {Feature::VcallTrace, Options.VcallTrace},
      {Feature::VTableDiag, Options.VTableDiag}};
  for (auto [Which, IsAllowed] : Allowed)
    Set.set(Which, Set.has(Which) && IsAllowed);
  if (!Options.BoundsAbort)
    Set.set(Feature::BoundsNoAbort, true);
  return Set;
}

static void keepAccounts() {
  if (Process.AlwaysAccounting || !openBlockTable())
    return;
  noticeModuleChanges();
  if (!inRegion())
    OnlyAccounting = true;
  Process.AlwaysAccounting = true;
  setDormant(false);
}

void turnOn(FeatureSet Built) {
  FeatureSet On{applyOptions(Built).Bits | Process.Features};
  if (On.has(Feature::Bounds) && !openBoundsTable(On.has(Feature::Shadow)))
    On.set(Feature::Bounds, false);
  bool ChecksHeap = On.has(Feature::VTableDiag) ||
                    (On.has(Feature::Bounds) && On.has(Feature::Alloc));
  if (ChecksHeap ||
      On.hasAny(Feature::AllocTrace, Feature::Autofree, Feature::Fuzz))
    keepAccounts();
  if (ChecksHeap && Process.AlwaysAccounting) {
    Process.Poisoning = Process.Accounts == protocol::Backstop::Live;
    if (On.has(Feature::Bounds))
      checkHeapBounds();
  }
  Process.Features = On.Bits;
}

} // namespace __ot
