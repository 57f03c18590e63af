// Bad uses of heap blocks, recorded for the supervisor. For busy threads.
#ifndef OT_CHECKS_MISUSE_H
#define OT_CHECKS_MISUSE_H

#include "heap/Blocks.h"

namespace __ot {

/// For an address that is no live block's. Returns false if it may be that of a
/// block that the runtime never saw.
bool recordIfBadRelease(const Call &Made, const void *Block,
                        const BlockSlot &Known);
void recordIfMismatched(const Call &Made, Family Kind, const BlockSlot &Block);
void recordWriteAfterFree(const BlockSlot &Held, size_t Offset);

} // namespace __ot

#endif
