// Each library here binds to libSystem's malloc by name, so the runtime cannot
// stand in front of it. Only operator new and delete, which are weak, reach the
// backstop. But every zone tells a logger of its releases, which keeps a block
// that a library has freed from being counted as not freed.
#include "backstop/Backstop.h"

#include "core/State.h"
#include "heap/Blocks.h"
#include "platform/Libc.h"
#include "support/Errno.h"

#include <cstdlib>
#include <dlfcn.h>

using ZoneLogger = void(uint32_t Kind, uintptr_t Zone, uintptr_t Block,
                        uintptr_t Size, uintptr_t Result, uint32_t Skipped);
// libSystem exports it for Apple's tools, and no header declares it.
extern "C" OT_EXPORT ZoneLogger *malloc_logger;

namespace __ot {

Allocator Real = {malloc,         calloc,        realloc,         free,
                  posix_memalign, aligned_alloc, allocateAligned, valloc,
                  valloc,         usableSize};

static ZoneLogger *EarlierLogger;

/// A thread's first use of its variables calls malloc, and its end frees them.
/// So allocations are not followed, and a release touches those variables only
/// for a block that is in the accounts.
static void forgetReleased(uint32_t Kind, uintptr_t Zone, uintptr_t Block,
                           uintptr_t Size, uintptr_t Result, uint32_t Skipped) {
  if (EarlierLogger)
    EarlierLogger(Kind, Zone, Block, Size, Result, Skipped + 1);
  constexpr uint32_t Allocates = 2, Releases = 4;
  bool IsFailedRealloc = (Kind & Allocates) && !Result;
  if (!(Kind & Releases) || IsFailedRealloc || !Process.Started || isDormant())
    return;
  ErrnoSaver SavedErrno;
  auto *Start = reinterpret_cast<void *>(Block);
  if (findBlock(Start).state() != BlockState::Live || ThisThread.InRuntime)
    return;
  RecursionGuard InRuntime;
  removeBlock(Start);
}

void findRealAllocator() {}

void *findNextDefinition(const char *Symbol) {
  return dlsym(RTLD_NEXT, Symbol);
}

// The libraries' own blocks stay unseen and may hold the only pointer to one of
// the program's, so a scan for leaks would not be sound.
protocol::Backstop probeBackstop() {
  EarlierLogger = malloc_logger;
  malloc_logger = forgetReleased;
  return protocol::Backstop::Inactive;
}

bool usesSystemAllocator() { return false; }
void expectQuarantine() {}
bool failSanitizersNew(Call, void *) { return false; }

} // namespace __ot
