// The hooks of the malloc family, and of the functions that copy into a block.
#include "hooks/Accounting.h"
#include "hooks/Mocks.h"

#include <cstring>
#include <cwchar>

namespace __ot {

OT_INLINE void *callBeneath(const Call &, size_t Guard,
                            void *(*Beneath)(size_t), size_t Size) {
  return Beneath(Size + Guard);
}

/// `First` is a count or an alignment.
OT_INLINE void *callBeneath(const Call &Info, size_t Guard,
                            void *(*Beneath)(size_t, size_t), size_t First,
                            size_t Size) {
  if (!Guard)
    return Beneath(First, Size);
  return Beneath(Info.Id == CallId::Calloc ? 1 : First, Info.Size + Guard);
}

template <typename... Sizes>
OT_INLINE void *allocate(const Call &Info, void *(*const &Beneath)(Sizes...),
                         Sizes... Args) {
  if (auto *Mock = mockOf<void *(Sizes...)>(Info))
    return allocateThroughMock(Info, [=] { return Mock(Args...); });
  return allocateIfWatching(Info, Family::Malloc, [&](size_t Guard) {
    return callBeneath(Info, Guard, Beneath, Args...);
  });
}

template <typename... Sizes>
OT_INLINE void *reallocate(const Call &Info, void *Block, Sizes... Args) {
  if (auto *Mock = mockOf<void *(void *, Sizes...)>(Info))
    return allocateThroughMock(
        Info, [=] { return Mock(Block, Args...); }, Block);
  return reallocateIfWatching(Info, Block);
}

static OT_NOINLINE void *watchMalloc(size_t Size, ot_site Site) {
  return allocate(OT_HOOKED_CALL(Malloc, Size), Real.Malloc, Size);
}

static OT_NOINLINE void watchFree(void *Block, ot_site Site) {
  Call Info = OT_HOOKED_CALL(Free, 0);
  if (auto *Mock = mockOf<void(void *)>(Info))
    return releaseThroughMock(Mock, Block);
  releaseIfWatching(Info, Family::Malloc, Block);
}

template <typename Letter, typename... Limit>
static Letter *duplicate(Call Info, size_t Length, const Letter *Text,
                         Limit... Args) {
  Info.Size = (Length + 1) * sizeof(Letter);
  if (auto *Mock = mockOf<Letter *(const Letter *, Limit...)>(Info))
    return static_cast<Letter *>(allocateThroughMock(
        Info, [=]() -> void * { return Mock(Text, Args...); }));
  auto *Copy = static_cast<Letter *>(
      allocateIfWatching(Info, Family::Malloc, [&](size_t Guard) {
        return Real.Malloc(Info.Size + Guard);
      }));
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
  return isDormant() && !HasMocks ? Real.Malloc(Size) : watchMalloc(Size, Site);
}

void *__ot_malloc_unreachable(size_t Size, ot_site Site) {
  return loseAtOnce(allocate(OT_HOOKED_CALL(Malloc, Size), Real.Malloc, Size),
                    Site);
}

void __ot_free(void *Block, ot_site Site) {
  return isDormant() && !HasMocks ? Real.Free(Block) : watchFree(Block, Site);
}

// Defines a hook and its twin for autofree. Neither can call the other, since
// each has to see the program as its caller.
#define OT_ALLOCATOR(Result, Hook, Parameters, ...)                            \
  Result Hook Parameters { return __VA_ARGS__; }                               \
  Result Hook##_unreachable Parameters { return loseAtOnce(__VA_ARGS__, Site); }

OT_ALLOCATOR(void *, __ot_calloc, (size_t Count, size_t Size, ot_site Site),
             allocate(OT_HOOKED_CALL_WITH(Calloc, totalSize(Count, Size), Count,
                                          Size),
                      Real.Calloc, Count, Size))

void *__ot_realloc(void *Block, size_t Size, ot_site Site) {
  return reallocate(OT_HOOKED_CALL_WITH(Realloc, Size, Block, Size), Block,
                    Size);
}

void *__ot_reallocarray(void *Block, size_t Count, size_t Size, ot_site Site) {
  size_t Total = totalSize(Count, Size);
  if (Total != UnknownSize ||
      mockOf<void()>(OT_HOOKED_CALL(Reallocarray, Total)))
    return reallocate(
        OT_HOOKED_CALL_WITH(Reallocarray, Total, Block, Count, Size), Block,
        Count, Size);
  errno = ENOMEM;
  return nullptr;
}

int __ot_posix_memalign(void **Result, size_t Alignment, size_t Size,
                        ot_site Site) {
  auto Align = [=](const Call &Info) {
    if (auto *Mock = mockOf<int(void **, size_t, size_t)>(Info))
      return alignThroughMock(Info, Result,
                              [=] { return Mock(Result, Alignment, Size); });
    return alignIfWatching(Info, Result, Alignment);
  };
  return Align(
      OT_HOOKED_CALL_WITH(PosixMemalign, Size, Result, Alignment, Size));
}

OT_ALLOCATOR(void *, __ot_aligned_alloc,
             (size_t Alignment, size_t Size, ot_site Site),
             allocate(OT_HOOKED_CALL_WITH(AlignedAlloc, Size, Alignment, Size),
                      Real.AlignedAlloc, Alignment, Size))

OT_ALLOCATOR(void *, __ot_memalign,
             (size_t Alignment, size_t Size, ot_site Site),
             allocate(OT_HOOKED_CALL_WITH(Memalign, Size, Alignment, Size),
                      Real.Memalign, Alignment, Size))

OT_ALLOCATOR(void *, __ot_valloc, (size_t Size, ot_site Site),
             allocate(OT_HOOKED_CALL(Valloc, Size), Real.Valloc, Size))

OT_ALLOCATOR(char *, __ot_strdup, (const char *Text, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Strdup, 0, Text), strlen(Text),
                       Text))

OT_ALLOCATOR(char *, __ot_strndup,
             (const char *Text, size_t Limit, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Strndup, 0, Text, Limit),
                       strnlen(Text, Limit), Text, Limit))

OT_ALLOCATOR(wchar_t *, __ot_wcsdup, (const wchar_t *Text, ot_site Site),
             duplicate(OT_HOOKED_CALL_WITH(Wcsdup, 0, Text), wcslen(Text),
                       Text))
