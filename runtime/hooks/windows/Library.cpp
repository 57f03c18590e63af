// The hooks of the allocators that only Microsoft's C library has.
#include "hooks/Accounting.h"
#include "hooks/OuterCall.h"

#include <malloc.h>

using namespace __ot;

void *__ot_recalloc(void *Block, size_t Count, size_t Size, ot_site Site) {
  size_t Total = totalSize(Count, Size);
  if (Total == UnknownSize) {
    errno = ENOMEM;
    return nullptr;
  }
  size_t Old = Block ? _msize(Block) : 0;
  auto *Moved = static_cast<char *>(reallocateIfWatching(
      OT_HOOKED_CALL_WITH(Recalloc, Total, Block, Count, Size), Block));
  if (Moved && Total > Old)
    memset(Moved + Old, 0, Total - Old);
  return Moved;
}

void *__ot_aligned_malloc(size_t Size, size_t Alignment, ot_site Site) {
  return allocateAround(
      OT_HOOKED_CALL_WITH(AlignedMalloc, Size, Size, Alignment),
      [&] { return _aligned_malloc(Size, Alignment); });
}

void *__ot_aligned_realloc(void *Block, size_t Size, size_t Alignment,
                           ot_site Site) {
  return allocateAround(
      OT_HOOKED_CALL_WITH(AlignedRealloc, Size, Block, Size, Alignment),
      [&] { return _aligned_realloc(Block, Size, Alignment); });
}
