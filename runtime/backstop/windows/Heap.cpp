// Every module has its own import of malloc, and the C library needs none for
// itself. But all its blocks come from one heap of the system's, so the
// backstop stands between those two.
#include "backstop/Backstop.h"

#include "hooks/Accounting.h"
#include "platform/Modules.h"
#include "platform/windows/Win32.h"
#include "stack/Unwinder.h"

#include <cstdlib>
#include <malloc.h>

namespace __ot {

Allocator Real;

static HANDLE LibrarysHeap;
static bool IsProbing, IsLive;
static void *Probed;

static bool watches(HANDLE Heap) {
  return Heap == LibrarysHeap && isWatching();
}

/// A call of malloc is its caller's, while what fopen allocates is the
/// library's.
static Call asLibraryCall(Call Info) {
  RecursionGuard InRuntime;
  const Module *Library = findModule(reinterpret_cast<uintptr_t>(Real.Malloc));
  Frame At = Info.Caller;
  uintptr_t Entered = 0;
  while (Library && Library->Span.contains(At.Pc)) {
    Entered = At.Pc;
    if (!stepOut(At))
      return Info;
  }
  auto *Function =
      reinterpret_cast<void *>(Entered ? functionStart(Entered - 1) : 0);
  if (Function == addressOf(Real.Malloc) ||
      Function == addressOf(Real.Calloc) ||
      Function == addressOf(Real.Realloc) || Function == addressOf(Real.Free))
    Info.Caller = At;
  return Info;
}

static void *WINAPI allocate(HANDLE Heap, DWORD Flags, SIZE_T Size) {
  if (OT_UNLIKELY(IsProbing)) {
    LibrarysHeap = Heap;
    return Probed = HeapAlloc(Heap, Flags, Size);
  }
  if (!watches(Heap))
    return HeapAlloc(Heap, Flags, Size);
  Call Info = OT_LIBRARY_CALL(Malloc, Size);
  if (Flags & HEAP_ZERO_MEMORY)
    Info.Id = CallId::Calloc;
  return allocateIfWatching(asLibraryCall(Info), Family::Malloc, [&](size_t) {
    return HeapAlloc(Heap, Flags, Size);
  });
}

static void *WINAPI reallocate(HANDLE Heap, DWORD Flags, void *Block,
                               SIZE_T Size) {
  if (!watches(Heap))
    return HeapReAlloc(Heap, Flags, Block, Size);
  // For _expand, which may always refuse to grow a block.
  if (Flags & HEAP_REALLOC_IN_PLACE_ONLY)
    return Size <= sizeWithoutGuard(Block) ? Block : nullptr;
  return reallocateIfWatching(asLibraryCall(OT_LIBRARY_CALL(Realloc, Size)),
                              Block);
}

static BOOL WINAPI release(HANDLE Heap, DWORD Flags, void *Block) {
  if (!Block || !watches(Heap))
    return HeapFree(Heap, Flags, Block);
  releaseIfWatching(asLibraryCall(OT_LIBRARY_CALL(Free, 0)), Family::Any,
                    Block);
  return TRUE;
}

static SIZE_T WINAPI measure(HANDLE Heap, DWORD Flags, void *Block) {
  if (watches(Heap)) {
    RecursionGuard InRuntime;
    if (BlockSlot Known = findBlock(Block); Known.state() == BlockState::Live)
      return Known.size();
  }
  return HeapSize(Heap, Flags, Block);
}

void findRealAllocator() {
  Real.Malloc = malloc;
  Real.Calloc = calloc;
  Real.Realloc = realloc;
  Real.Free = free;
  Real.UsableSize = _msize;
  Real.AlignedMalloc = _aligned_malloc;
  Real.AlignedFree = _aligned_free;
  Real.SystemFree = [](void *Block) { HeapFree(GetProcessHeap(), 0, Block); };
}

protocol::Backstop probeBackstop() {
  HMODULE Library = cLibrary();
  IsLive = redirectImport(Library, "HeapFree", addressOf(release)) &&
           redirectImport(Library, "HeapReAlloc", addressOf(reallocate)) &&
           redirectImport(Library, "HeapSize", addressOf(measure)) &&
           redirectImport(Library, "HeapAlloc", addressOf(allocate));
  // The program may have a malloc of its own.
  IsProbing = true;
  void *Block =
      reinterpret_cast<decltype(Real.Malloc)>(addressOf(Real.Malloc))(1);
  IsProbing = false;
  IsLive &= Block && Block == Probed;
  Real.Free(Block);
  if (!IsLive) {
    LibrarysHeap = nullptr;
    return protocol::Backstop::Inactive;
  }
  // The linked names are those of jumps in the executable.
  Real.Malloc = exported<decltype(malloc)>(Library, "malloc");
  Real.Calloc = exported<decltype(calloc)>(Library, "calloc");
  Real.Realloc = exported<decltype(realloc)>(Library, "realloc");
  Real.Free = exported<decltype(free)>(Library, "free");
  return protocol::Backstop::Live;
}

void *findNextDefinition(const char *) { return nullptr; }
bool usesSystemAllocator() { return IsLive; }
void expectQuarantine() {}
bool failSanitizersNew(Call, void *) { return false; }

} // namespace __ot
