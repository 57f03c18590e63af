// The table that instrumented code consults before an access. It only says when
// to call the hook, which asks the accounts, so an entry that is stale, shared
// or torn costs time or a check and never gives a false report. That is why it
// needs no lock.
#ifndef OT_BOUNDS_TABLE_H
#define OT_BOUNDS_TABLE_H

#include <cstddef>
#include <cstdint>

namespace __ot {

/// The first call decides whether addresses share entries or have shadow
/// memory. Returns false for want of memory.
bool openBoundsTable(bool AsShadow);
/// From now on, heap blocks are entered too.
void checkHeapBounds();
bool checksHeapBounds();

/// Any access to a freed object calls the hook.
void enterObject(uintptr_t Start, size_t Size, bool IsFreed = false);
void removeObject(uintptr_t Start, size_t Size);

/// The start of the object that the address seems to lie in, or the address.
uintptr_t likelyStart(uintptr_t Address);

} // namespace __ot

#endif
