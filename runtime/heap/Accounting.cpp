#include "heap/Accounting.h"

#include "support/Errno.h"

namespace __ot {

void *reallocateIfWatching(const Call &Made, void *Block) {
  if (!isWatching())
    return Real.Realloc(Block, Made.Size);
  return allocateIfWatching(Made, Family::Malloc, [&] {
    // It leaves the table first: another thread may get its address at once.
    BlockSlot Old = Block && !isDormant() ? removeBlock(Block) : BlockSlot();
    void *Moved = Real.Realloc(Block, Made.Size);
    if (!Moved && Made.Size && Old.state() == BlockState::Live)
      addBlock(Block, Old);
    return Moved;
  });
}

int alignIfWatching(const Call &Made, void **Result, size_t Alignment) {
  KeepErrno Keep;
  int Error = ENOMEM;
  allocateIfWatching(Made, Family::Malloc, [&] {
    Error = Real.PosixMemalign(Result, Alignment, Made.Size);
    return Error ? nullptr : *Result;
  });
  return Error;
}

} // namespace __ot
