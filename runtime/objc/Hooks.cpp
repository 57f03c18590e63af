// Gives an Objective-C object the site of the message that made it.
#include "heap/Blocks.h"
#include "stack/Contexts.h"
#include "support/Errno.h"

using namespace __ot;

void __ot_objc_track(const void *Object, ot_site Site) {
  if (!Object || !isWatching())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  // Nothing is added. What the accounts lack is a tagged pointer, a static
  // placeholder, or a block whose release they would miss as well.
  BlockSlot Known = findBlock(Object);
  Label Tag = Known.label();
  if (Known.state() != BlockState::Live || Tag.Holder != Owner::Library ||
      contextById(Tag.Context).Call == ObjCAlloc)
    return;
  // It stays the library's, which may keep it in a pool or as a singleton, and
  // may release it by any means.
  Tag.Context = contextOf({ObjCAlloc, Site, Known.size(), OT_CALLER});
  Tag.Kind = Family::Any;
  changeBlock(Object, BlockState::Live, [&](BlockSlot &Slot) {
    Slot = BlockSlot(reinterpret_cast<uintptr_t>(Object), Slot.size(), Tag);
  });
}
