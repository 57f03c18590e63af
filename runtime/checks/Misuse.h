// Bad uses of heap blocks, recorded for the supervisor. For busy threads.
#ifndef OT_CHECKS_MISUSE_H
#define OT_CHECKS_MISUSE_H

#include "heap/Blocks.h"
#include "trials/Channel.h"

namespace __ot {

/// For an address that is no live block's. Returns false if it may be that of a
/// block that the runtime never saw.
bool recordIfBadRelease(const Call &Made, const void *Block,
                        const BlockSlot &Known);
void recordIfMismatched(const Call &Made, Family Kind, const BlockSlot &Block);
void recordWriteAfterFree(const BlockSlot &Held, size_t Offset);

/// Numbers the next fault, for its history to refer to. Returns zero once the
/// process has recorded enough.
uint64_t nextIncident();
/// Where the block was allocated, and freed if it was.
void recordHistory(uint64_t Incident, const BlockSlot &Block);

/// Searches the whole table. The slot is empty if no block holds the address.
BlockSlot findBlockAround(uintptr_t Address, size_t &Offset);

} // namespace __ot

#endif
