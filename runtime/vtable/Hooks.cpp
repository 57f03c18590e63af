#include "options/Features.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"
#include "support/Errno.h"
#include "vtable/KeySet.h"
#include "vtable/VirtualCall.h"

using namespace __ot;

/// Calls that are not checked again: good ones anywhere, and reported ones at
/// the same site.
static KeySet Seen;

static uint64_t keyOfCall(const VirtualCall &Info, FeatureSet Wanted) {
  // Another library may since have been loaded in the same place.
  return keyOf(Info.Table, Info.Slot, Info.StaticType, Wanted.Bits,
               findModule(Info.Table));
}

static void examine(const VirtualCall &Info, FeatureSet Wanted) {
  {
    ConfinementBypass Bypass;
    noticeModuleChanges();
  }
  if (Wanted.has(Feature::VTable) && findModule(Info.Table))
    dumpTable(Info);
  bool IsInOrder = !Wanted.has(Feature::VTableDiag) || checkTable(Info);
  uint64_t Key = keyOfCall(Info, Wanted);
  Seen.add(IsInOrder ? Key : keyOf(Key, Info.Site));
}

void __ot_vcall(const void *Object, size_t Slot, const char *StaticType,
                uint32_t Features, ot_site Site) {
  // This starts the runtime. Dumps and logs work while it is dormant, too.
  if (!isWatching() && ThisThread.InRuntime)
    return;
  FeatureSet Wanted{Features &
                    Process.Features.load(std::memory_order_relaxed)};
  if (Slot == VirtualCall::NoSlot)
    Wanted.Bits &= FeatureSet::bitOf(Feature::VTableDiag);
  if (!Wanted.hasAny(Feature::VTable, Feature::VcallTrace, Feature::VTableDiag))
    return;

  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  VirtualCall Info{reinterpret_cast<uintptr_t>(Object), Slot, StaticType, Site,
                   OT_CALLER};
  if (OT_UNLIKELY(!readTable(Info))) {
    if (Wanted.has(Feature::VTableDiag))
      reportUnreadableObject(Info);
    return;
  }
  if (OT_UNLIKELY(Process.ModulesMayChange.load(std::memory_order_relaxed))) {
    ConfinementBypass Bypass;
    noticeModuleChanges();
  }
  uint64_t Key = keyOfCall(Info, Wanted);
  if (OT_UNLIKELY(!Seen.find(Key) && !Seen.find(keyOf(Key, Site))))
    examine(Info, Wanted);
  if (Wanted.has(Feature::VcallTrace))
    logCall(Info);
}
