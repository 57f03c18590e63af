// Bad uses of heap blocks, recorded for the supervisor. Needs a RecursionGuard.
#ifndef OT_CHECKS_MISUSE_H
#define OT_CHECKS_MISUSE_H

#include "heap/Blocks.h"

namespace __ot {

/// For an address that is no live block's. Returns false if it may be that of a
/// block that the runtime never saw.
bool recordIfBadRelease(const Call &Info, const void *Block,
                        const BlockSlot &Known);
void recordIfMismatched(const Call &Info, Family Kind, const BlockSlot &Block);
void recordWriteAfterFree(const BlockSlot &Held, size_t Offset);

} // namespace __ot

#endif
