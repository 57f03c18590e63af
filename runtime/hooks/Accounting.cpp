#include "hooks/Accounting.h"

#include "support/Errno.h"

namespace __ot {

void *reallocateIfWatching(const Call &Made, void *Block) {
  if (!isWatching())
    return Real.Realloc(Block, Made.Size);
  return allocateIfWatching(
      Made, Family::Malloc,
      [&] {
        if (Process.Poisoning && Block)
          return reallocateWithChecks(Made, Block);
        void *Moved = reallocateInTable(Block, Made.Size);
        if (Process.Poisoning && Moved)
          fillFresh(Moved);
        return Moved;
      },
      Block);
}

int alignIfWatching(const Call &Made, void **Result, size_t Alignment) {
  KeepErrno Keep;
  int Error = -1;
  void *Planned = allocateIfWatching(Made, Family::Malloc, [&] {
    Error = Real.PosixMemalign(Result, Alignment, Made.Size);
    return Error ? nullptr : *Result;
  });
  // Its error number is a plan's retval or errno.
  return Error >= 0 ? Error
         : Planned  ? reinterpret_cast<intptr_t>(Planned)
                    : errno;
}

} // namespace __ot
