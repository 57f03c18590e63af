#include "options/Features.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"
#include "support/Errno.h"
#include "vtable/Memo.h"
#include "vtable/VirtualCall.h"

using namespace __ot;

/// Calls that need no second look: anywhere if they were in order, and at the
/// same site if they were reported.
static Memo Seen;

static uint64_t keyOfCall(const VirtualCall &Made, FeatureSet Wanted) {
  // Another library may since have been loaded in the same place.
  return keyOf(Made.Table, Made.Slot, Made.StaticType, Wanted.Bits,
               findModule(Made.Table));
}

static void examine(const VirtualCall &Made, FeatureSet Wanted) {
  {
    Unconfined Own;
    noticeModuleChanges();
  }
  if (Wanted.has(Feature::VTable) && findModule(Made.Table))
    dumpTable(Made);
  bool IsInOrder = !Wanted.has(Feature::VTableDiag) || checkTable(Made);
  uint64_t Key = keyOfCall(Made, Wanted);
  Seen.add(IsInOrder ? Key : keyOf(Key, Made.Site));
}

void __ot_vcall(const void *Object, size_t Slot, const char *StaticType,
                uint32_t Features, ot_site Site) {
  // This starts the runtime. Dumps and logs work while it is dormant, too.
  if (!isWatching() && ThisThread.Busy)
    return;
  FeatureSet Wanted{Features &
                    Process.Features.load(std::memory_order_relaxed)};
  if (Slot == VirtualCall::NoSlot)
    Wanted.Bits &= FeatureSet::bitOf(Feature::VTableDiag);
  if (!Wanted.hasAny(Feature::VTable, Feature::VcallTrace, Feature::VTableDiag))
    return;

  BusyScope Busy;
  KeepErrno Keep;
  VirtualCall Made{reinterpret_cast<uintptr_t>(Object), Slot, StaticType, Site,
                   OT_CALLER};
  if (OT_UNLIKELY(!readTable(Made))) {
    if (Wanted.has(Feature::VTableDiag))
      reportUnreadableObject(Made);
    return;
  }
  if (OT_UNLIKELY(Process.ModulesMayChange.load(std::memory_order_relaxed))) {
    Unconfined Own;
    noticeModuleChanges();
  }
  uint64_t Key = keyOfCall(Made, Wanted);
  if (OT_UNLIKELY(!Seen.find(Key) && !Seen.find(keyOf(Key, Site))))
    examine(Made, Wanted);
  if (Wanted.has(Feature::VcallTrace))
    logCall(Made);
}
