// A pointer to a freed block would keep the next block at that address
// reachable, and so hide its leak. So a block that leaves the quarantine is
// retired, and the allocator gets it back once a scan finds no pointer to it.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_STALEPOINTERS_H
#define OT_CHECKS_STALEPOINTERS_H

#include "core/Mutex.h"

#include <cstddef>

namespace __ot {

void retireBlock(void *Block, size_t Size);
/// Before an allocation. Does nothing until enough blocks wait to pay for a
/// scan. Takes the loader's lock.
void releaseRetiredBlocks();
Mutex &retiredMutex();

} // namespace __ot

#endif
