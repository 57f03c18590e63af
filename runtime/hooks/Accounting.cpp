#include "hooks/Accounting.h"

#include "support/Errno.h"

namespace __ot {

void *reallocateIfWatching(const Call &Info, void *Block) {
  if (!isWatching())
    return Real.Realloc(Block, Info.Size);
  return allocateIfWatching(
      Info, Family::Malloc,
      [&](size_t Guard) {
        if (Process.Poisoning && Block)
          return reallocateWithChecks(Info, Block, Guard);
        void *Moved = reallocateInTable(Block, Info.Size + Guard);
        if (Process.Poisoning && Moved)
          fillFresh(Moved);
        return Moved;
      },
      Block);
}

int alignIfWatching(const Call &Info, void **Result, size_t Alignment) {
  ErrnoSaver SavedErrno;
  int Error = -1;
  void *Planned = allocateIfWatching(Info, Family::Malloc, [&](size_t Guard) {
    Error = Real.PosixMemalign(Result, Alignment, Info.Size + Guard);
    return Error ? nullptr : *Result;
  });
  // Its error number is a plan's retval or errno.
  return Error >= 0 ? Error
         : Planned  ? reinterpret_cast<intptr_t>(Planned)
                    : errno;
}

} // namespace __ot
