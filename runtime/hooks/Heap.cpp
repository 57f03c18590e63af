// The hooks of the malloc family, and of the functions that copy into a block.
#include "hooks/Accounting.h"

#include <cstring>
#include <cwchar>

namespace __ot {

static OT_NOINLINE void *watchMalloc(size_t Size, ot_site Site) {
  return allocateIfWatching(OT_HOOKED_CALL(Malloc, Size), Family::Malloc,
                            [&] { return Real.Malloc(Size); });
}

static OT_NOINLINE void watchFree(void *Block, ot_site Site) {
  releaseIfWatching(OT_HOOKED_CALL(Free, 0), Family::Malloc, Block);
}

template <typename Letter>
static Letter *duplicate(Call Made, const Letter *Text, size_t Length) {
  Made.Size = (Length + 1) * sizeof(Letter);
  auto *Copy = static_cast<Letter *>(allocateIfWatching(
      Made, Family::Malloc, [&] { return Real.Malloc(Made.Size); }));
  if (Copy) {
    memcpy(Copy, Text, Length * sizeof(Letter));
    Copy[Length] = 0;
  }
  return Copy;
}

template <typename T> static T *loseAtOnce(T *Block, ot_site Site) {
  __ot_free_lost(Block, Site);
  return Block;
}

} // namespace __ot

using namespace __ot;

// The two commonest hooks keep their dormant path free of a stack frame.

void *__ot_malloc(size_t Size, ot_site Site) {
  return isDormant() ? Real.Malloc(Size) : watchMalloc(Size, Site);
}

void *__ot_malloc_unreachable(size_t Size, ot_site Site) {
  return loseAtOnce(allocateIfWatching(OT_HOOKED_CALL(Malloc, Size),
                                       Family::Malloc,
                                       [&] { return Real.Malloc(Size); }),
                    Site);
}

void __ot_free(void *Block, ot_site Site) {
  return isDormant() ? Real.Free(Block) : watchFree(Block, Site);
}

// Defines a hook and its twin for autofree. Neither can call the other, since
// each has to see the program as its caller.
#define OT_ALLOCATOR(Result, Hook, Parameters, ...)                            \
  Result Hook Parameters { return __VA_ARGS__; }                               \
  Result Hook##_unreachable Parameters { return loseAtOnce(__VA_ARGS__, Site); }

OT_ALLOCATOR(void *, __ot_calloc, (size_t Count, size_t Size, ot_site Site),
             allocateIfWatching(OT_HOOKED_CALL_WITH(Calloc,
                                                    totalSize(Count, Size),
                                                    Count, Size),
                                Family::Malloc,
                                [&] { return Real.Calloc(Count, Size); }))

void *__ot_realloc(void *Block, size_t Size, ot_site Site) {
  return reallocateIfWatching(OT_HOOKED_CALL_WITH(Realloc, Size, Block, Size),
                              Block);
}

void *__ot_reallocarray(void *Block, size_t Count, size_t Size, ot_site Site) {
  size_t Total = totalSize(Count, Size);
  if (Total != UnknownSize)
    return reallocateIfWatching(
        OT_HOOKED_CALL_WITH(Reallocarray, Total, Block, Count, Size), Block);
  errno = ENOMEM;
  return nullptr;
}

int __ot_posix_memalign(void **Result, size_t Alignment, size_t Size,
                        ot_site Site) {
  return alignIfWatching(
      OT_HOOKED_CALL_WITH(PosixMemalign, Size, Result, Alignment, Size), Result,
      Alignment);
}

OT_ALLOCATOR(
    void *, __ot_aligned_alloc, (size_t Alignment, size_t Size, ot_site Site),
    allocateIfWatching(OT_HOOKED_CALL_WITH(AlignedAlloc, Size, Alignment, Size),
                       Family::Malloc,
                       [&] { return Real.AlignedAlloc(Alignment, Size); }))

OT_ALLOCATOR(void *, __ot_memalign,
             (size_t Alignment, size_t Size, ot_site Site),
             allocateIfWatching(OT_HOOKED_CALL_WITH(Memalign, Size, Alignment,
                                                    Size),
                                Family::Malloc,
                                [&] { return Real.Memalign(Alignment, Size); }))

OT_ALLOCATOR(void *, __ot_valloc, (size_t Size, ot_site Site),
             allocateIfWatching(OT_HOOKED_CALL(Valloc, Size), Family::Malloc,
                                [&] { return Real.Valloc(Size); }))

OT_ALLOCATOR(char *, __ot_strdup, (const char *Text, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Strdup, 0, Text), Text,
                       strlen(Text)))

OT_ALLOCATOR(char *, __ot_strndup,
             (const char *Text, size_t Limit, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Strndup, 0, Text, Limit), Text,
                       strnlen(Text, Limit)))

OT_ALLOCATOR(wchar_t *, __ot_wcsdup, (const wchar_t *Text, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Wcsdup, 0, Text), Text,
                       wcslen(Text)))
