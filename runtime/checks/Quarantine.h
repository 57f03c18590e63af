// Freed blocks wait here, filled with a pattern, so that a second release or a
// late write shows. Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_QUARANTINE_H
#define OT_CHECKS_QUARANTINE_H

#include "core/Call.h"

namespace __ot {

/// Checks the call, and holds the block back from the allocator for a while.
void releaseWithChecks(const Call &Info, Family Kind, void *Block);
/// For a block of another allocator's, which the table has not listed so far.
/// Returns whether it is held back, until Real.SystemFree gets it.
bool releaseForeignBlock(const Call &Info, void *Block, size_t Size,
                         const Label &Tag, bool MayHold);
/// Moves a small block even where it could grow in place.
void *reallocateWithChecks(const Call &Info, void *Block, size_t Guard);
/// At the end: looks for writes to guards, and to the blocks that are held
/// back.
void checkAllBlocks();

} // namespace __ot

#endif
