// The hooks of the allocators that only Microsoft's C library has.
#include "hooks/Accounting.h"
#include "hooks/OuterCall.h"
#include "platform/Libc.h"

#include <malloc.h>

using namespace __ot;

void *__ot_recalloc(void *Block, size_t Count, size_t Size, ot_site Site) {
  ArgumentList Arguments(Block, Count, Size);
  Call Info{CallId::Recalloc, Site, totalSize(Count, Size), OT_CALLER,
            &Arguments};
  return reallocateZeroed(Block, Count, Size, [&](size_t) {
    return reallocateIfWatching(Info, Block);
  });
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
