// The backstop's malloc family. The definitions are weak because a sanitizer or
// the program's own allocator has to win over them.
#include "backstop/Backstop.h"
#include "hooks/Accounting.h"
#include "platform/linux/Musl.h"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>

using namespace __ot;

void *__ot_backstop_malloc(size_t Size) noexcept {
  return allocateIfWatching(OT_LIBRARY_CALL(Malloc, Size), Family::Malloc,
                            [&](size_t) { return Real.Malloc(Size); });
}

void *__ot_backstop_calloc(size_t Count, size_t Size) noexcept {
  return allocateIfWatching(OT_LIBRARY_CALL(Calloc, totalSize(Count, Size)),
                            Family::Malloc,
                            [&](size_t) { return Real.Calloc(Count, Size); });
}

void *__ot_backstop_realloc(void *Block, size_t Size) noexcept {
  return reallocateIfWatching(OT_LIBRARY_CALL(Realloc, Size), Block);
}

void __ot_backstop_free(void *Block) noexcept {
  releaseIfWatching(OT_LIBRARY_CALL(Free, 0), Family::Any, Block);
}

int __ot_backstop_posix_memalign(void **Result, size_t Alignment,
                                 size_t Size) noexcept {
  return alignIfWatching(OT_LIBRARY_CALL(PosixMemalign, Size), Result,
                         Alignment);
}

void *__ot_backstop_aligned_alloc(size_t Alignment, size_t Size) noexcept {
  return allocateIfWatching(
      OT_LIBRARY_CALL(AlignedAlloc, Size), Family::Malloc,
      [&](size_t) { return Real.AlignedAlloc(Alignment, Size); });
}

void *__ot_backstop_memalign(size_t Alignment, size_t Size) noexcept {
  return allocateIfWatching(
      OT_LIBRARY_CALL(Memalign, Size), Family::Malloc,
      [&](size_t) { return Real.Memalign(Alignment, Size); });
}

void *__ot_backstop_valloc(size_t Size) noexcept {
  return allocateIfWatching(OT_LIBRARY_CALL(Valloc, Size), Family::Malloc,
                            [&](size_t) { return Real.Valloc(Size); });
}

void *__ot_backstop_pvalloc(size_t Size) noexcept {
  size_t Whole = std::max(Size, (Size + pageSize() - 1) & -pageSize());
  return allocateIfWatching(OT_LIBRARY_CALL(Valloc, Whole), Family::Malloc,
                            [&](size_t) { return Real.Pvalloc(Size); });
}

size_t __ot_backstop_malloc_usable_size(void *Block) noexcept {
  return sizeWithoutGuard(Block);
}

// The second names serve static links, in which the C library's definitions win
// and the compiler wrapper asks the linker for --wrap.
extern "C" {
#define OT_BACKSTOP(Result, Name, Parameters)                                  \
  OT_WEAK OT_EXPORT Result Name Parameters noexcept(!IsMusl)                   \
      __attribute__((alias("__ot_backstop_" #Name)));                          \
  OT_WEAK OT_HIDDEN Result __wrap_##Name Parameters noexcept                   \
      __attribute__((alias("__ot_backstop_" #Name)));
#include "overthrow/backstop.def"
}
