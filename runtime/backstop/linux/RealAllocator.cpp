// Finds the allocator beneath the backstop.
#include "backstop/Backstop.h"
#include "backstop/linux/Link.h"
#include "platform/Memory.h"
#include "platform/Modules.h"
#include "platform/linux/Lookup.h"
#include "stack/Unwinder.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

// NOLINTBEGIN(readability-identifier-naming): libc's and the linker's names
extern "C" {
#ifdef __GLIBC__
OT_WEAK OT_EXPORT void *__libc_malloc(size_t);
OT_WEAK OT_EXPORT void *__libc_calloc(size_t, size_t);
OT_WEAK OT_EXPORT void *__libc_realloc(void *, size_t);
OT_WEAK OT_EXPORT void __libc_free(void *);
OT_WEAK OT_EXPORT void *__libc_memalign(size_t, size_t);
OT_WEAK OT_EXPORT void *__libc_valloc(size_t);
OT_WEAK OT_EXPORT void *__libc_pvalloc(size_t);
OT_WEAK OT_EXPORT int __libc_mallopt(int, int);
extern OT_HIDDEN void *(*const __ot_requires_libc_heap)(size_t);
#pragma weak posix_memalign
#pragma weak aligned_alloc
#pragma weak memalign
#pragma weak valloc
#pragma weak pvalloc
#pragma weak malloc_usable_size
#endif
// Only --wrap defines these: a static link's, or that of a mock.
#define OT_BACKSTOP(Result, Name, Parameters)                                  \
  OT_WEAK OT_EXPORT Result __real_##Name Parameters;
#include "overthrow/backstop.def"
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

static bool UnderValgrind, HeapIsLibcs;

bool isUnderValgrind() { return UnderValgrind; }
bool isHeapLibcs() { return HeapIsLibcs; }

#ifdef __GLIBC__

__attribute__((used)) static const void *const Companion =
    &__ot_requires_libc_heap;

static int libcPosixMemalign(void **Result, size_t Alignment, size_t Size) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Block = Real.Memalign(Alignment, Size);
  if (Block)
    *Result = Block;
  return Block ? 0 : ENOMEM;
}

// These serve the look-up itself. They would bypass an allocator such as
// jemalloc.
Allocator Real = {__libc_malloc,   __libc_calloc,     __libc_realloc,
                  __libc_free,     libcPosixMemalign, __libc_memalign,
                  __libc_memalign, __libc_valloc,     __libc_pvalloc,
                  nullptr};

// Blocks that leave the quarantine through glibc's fast bins would scatter each
// new structure over the heap, which doubles the time of a program such as
// cJSON.
void expectQuarantine() {
  if (usesSystemAllocator())
    __libc_mallopt(M_MXFAST, 0);
}

/// Allocators such as tcmalloc take over glibc's second names too, but for one.
static bool isLibcs(void *(*Malloc)(size_t)) {
  if (Malloc != __libc_malloc || !__libc_mallopt)
    return false;
  Dl_info Mine{}, Libc{};
  dladdr(addressOf(Malloc), &Mine);
  dladdr(addressOf(__libc_mallopt), &Libc);
  return Mine.dli_fbase == Libc.dli_fbase;
}

bool usesSystemAllocator() { return HeapIsLibcs && !UnderValgrind; }

#else

static void *allocateWholePages(size_t Size) {
  return Real.Valloc(std::max(Size, (Size + pageSize() - 1) & -pageSize()));
}

// musl's look-up allocates nothing, so a dynamic program can start without any.
Allocator Real = {__real_malloc,         __real_calloc,
                  __real_realloc,        __real_free,
                  __real_posix_memalign, __real_aligned_alloc,
                  __real_memalign,       __real_valloc,
                  allocateWholePages,    __real_malloc_usable_size};

void expectQuarantine() {}

/// In a static program, musl's code is that which has no unwind tables.
static bool isLibcs(void *(*Malloc)(size_t)) {
  auto HasTables = [](auto *Function) {
    return functionStart(reinterpret_cast<uintptr_t>(Function));
  };
  return !isStaticLink() || !HasTables(Malloc) || HasTables(&getenv);
}

// The leak scan knows the layout of glibc's heap alone.
bool usesSystemAllocator() { return false; }

#endif

void *findNextDefinition(const char *Symbol) {
  return isStaticLink() ? nullptr : lookUpSymbol(RTLD_NEXT, Symbol);
}

/// Stands for a function that a static program's own allocator lacks.
template <typename Result, typename... Parameters>
static Result refuse(Parameters...) {
  errno = ENOMEM;
  return Result();
}

template <typename Result, typename... Parameters>
static void choose(Result (*&Slot)(Parameters...), const char *Name,
                   void *Linked, void *Backstop) {
  if (void *Found = Linked == Backstop ? findNextDefinition(Name) : Linked)
    Slot = reinterpret_cast<Result (*)(Parameters...)>(Found);
  if (!Slot)
    Slot = refuse<Result, Parameters...>;
}

void findRealAllocator() {
#define OT_CHOOSE(Member, Name)                                                \
  choose(Real.Member, #Name,                                                   \
         isStaticLink() || __real_##Name ? addressOf(__real_##Name)            \
                                         : addressOf(Name),                    \
         addressOf(__ot_backstop_##Name))
  OT_CHOOSE(Malloc, malloc);
  OT_CHOOSE(Calloc, calloc);
  OT_CHOOSE(Realloc, realloc);
  OT_CHOOSE(Free, free);
  OT_CHOOSE(PosixMemalign, posix_memalign);
  OT_CHOOSE(AlignedAlloc, aligned_alloc);
  OT_CHOOSE(Memalign, memalign);
  OT_CHOOSE(Valloc, valloc);
  OT_CHOOSE(UsableSize, malloc_usable_size);
#ifdef __GLIBC__
  OT_CHOOSE(Pvalloc, pvalloc);
#endif
  HeapIsLibcs = isLibcs(Real.Malloc);
  const char *Preloaded = getenv("LD_PRELOAD");
  UnderValgrind = Preloaded && strstr(Preloaded, "/vgpreload_");
  findMocks();
}

} // namespace __ot
