#include "backstop/Allocator.h"
#include "platform/Memory.h"
#include "platform/Modules.h"
#include "platform/linux/Lookup.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

// NOLINTBEGIN(readability-identifier-naming): libc's and the linker's names
extern "C" {
#ifdef __GLIBC__
OT_EXPORT void *__libc_malloc(size_t);
OT_EXPORT void *__libc_calloc(size_t, size_t);
OT_EXPORT void *__libc_realloc(void *, size_t);
OT_EXPORT void __libc_free(void *);
OT_EXPORT void *__libc_memalign(size_t, size_t);
OT_EXPORT void *__libc_valloc(size_t);
OT_EXPORT void *__libc_pvalloc(size_t);
#else
// Only a static link, which wraps the family, defines these.
#define OT_BACKSTOP(Result, Name, Parameters)                                  \
  OT_WEAK OT_EXPORT Result __real_##Name Parameters;
#include "backstop/Functions.def"
#endif
OT_WEAK OT_EXPORT extern const char __ot_requires_static_backstop;
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

static bool UnderValgrind;

#ifdef __GLIBC__

static int libcPosixMemalign(void **Result, size_t Alignment, size_t Size) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Block = __libc_memalign(Alignment, Size);
  if (Block)
    *Result = Block;
  return Block ? 0 : ENOMEM;
}

// These serve static programs, and the look-up itself. They would bypass an
// allocator such as jemalloc.
Allocator Real = {__libc_malloc,   __libc_calloc,     __libc_realloc,
                  __libc_free,     libcPosixMemalign, __libc_memalign,
                  __libc_memalign, __libc_valloc,     __libc_pvalloc};

// Through its fast bins, they would scatter each new structure over the heap,
// which doubles the time of a program such as cJSON.
void expectQuarantine() {
  if (usesSystemAllocator())
    mallopt(M_MXFAST, 0);
}

bool usesSystemAllocator() {
  return Real.Malloc == __libc_malloc && !UnderValgrind;
}

#else

static void *allocateWholePages(size_t Size) {
  return Real.Valloc(std::max(Size, (Size + pageSize() - 1) & -pageSize()));
}

// musl's look-up allocates nothing, so a dynamic program can start without any.
Allocator Real = {__real_malloc,   __real_calloc,         __real_realloc,
                  __real_free,     __real_posix_memalign, __real_aligned_alloc,
                  __real_memalign, __real_valloc,         allocateWholePages};

void expectQuarantine() {}

// The leak scan knows the layout of glibc's heap alone.
bool usesSystemAllocator() { return false; }

#endif

static bool isStatic() { return &__ot_requires_static_backstop; }

void *findNextDefinition(const char *Symbol) {
  return isStatic() ? nullptr : lookUpSymbol(RTLD_NEXT, Symbol);
}

template <typename Function>
static void choose(Function *&Slot, const char *Name, void *Linked,
                   void *Backstop) {
  if (void *Found = Linked == Backstop ? findNextDefinition(Name) : Linked)
    Slot = reinterpret_cast<Function *>(Found);
}

void findRealAllocator() {
#define OT_CHOOSE(Member, Name)                                                \
  choose(Real.Member, #Name, addressOf(Name), addressOf(__ot_backstop_##Name))
  OT_CHOOSE(Malloc, malloc);
  OT_CHOOSE(Calloc, calloc);
  OT_CHOOSE(Realloc, realloc);
  OT_CHOOSE(Free, free);
  OT_CHOOSE(PosixMemalign, posix_memalign);
  OT_CHOOSE(AlignedAlloc, aligned_alloc);
  OT_CHOOSE(Memalign, memalign);
  OT_CHOOSE(Valloc, valloc);
#ifdef __GLIBC__
  OT_CHOOSE(Pvalloc, pvalloc);
#endif
}

static bool isUnderValgrind() {
  const char *Preloaded = getenv("LD_PRELOAD");
  return Preloaded && strstr(Preloaded, "/vgpreload_");
}

/// Valgrind redirects a function without changing its address.
static bool mallocReachesBackstop() {
  static bool Reached;
  auto *Usual = Real.Malloc;
  Real.Malloc = [](size_t) -> void * {
    Reached = true;
    return nullptr;
  };
  void *Block =
      reinterpret_cast<decltype(Usual)>(addressOf(__ot_backstop_malloc))(1);
  Real.Malloc = Usual;
  Real.Free(Block);
  return Reached;
}

protocol::Backstop probeBackstop() {
  UnderValgrind = isUnderValgrind();
  using protocol::Backstop;
  if (UnderValgrind && !mallocReachesBackstop())
    return Backstop::Inactive;
  // What the other modules' calls are bound to.
  if (isStatic() ||
      (lookUpSymbol(RTLD_DEFAULT, "malloc") ==
           addressOf(__ot_backstop_malloc) &&
       lookUpSymbol(RTLD_DEFAULT, "free") == addressOf(__ot_backstop_free)))
    return Backstop::Live;

  return keepAccountsThroughSanitizer() ? Backstop::Sanitizer
                                        : Backstop::Inactive;
}

} // namespace __ot
