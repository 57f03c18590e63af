// The hooks of the system's allocators. What they give is listed as mappings,
// since the C library could say nothing of it.
#include "checks/Misuse.h"
#include "heap/Mappings.h"
#include "hooks/Accounting.h"
#include "platform/windows/Regions.h"
#include "support/Errno.h"

namespace __ot {

static Range bytesAt(const void *Start, size_t Size) {
  auto Begin = reinterpret_cast<uintptr_t>(Start);
  return {Begin, Begin + Size};
}

/// These set the last error, and leave errno alone.
static bool fails(const Call &Info, Label &Tag, const void *Old = nullptr) {
  RecursionGuard InRuntime;
  Decision Choice = decide(Info, Family::Any);
  Tag = Choice.Tag;
  if (Choice.Fails) {
    traceInjection(Info, Old);
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
  }
  return Choice.Fails;
}

static void *failInHeap(HANDLE Heap, DWORD Flags) {
  // No call tells the flags that a heap was made with, but its header has them
  // here. Only the default heap may be of another kind.
  constexpr size_t FlagsOffset = 0x70;
  DWORD Own = 0;
  if (Heap != GetProcessHeap())
    copySafely(&Own, reinterpret_cast<uintptr_t>(Heap) + FlagsOffset,
               sizeof Own);
  if ((Flags | Own) & HEAP_GENERATE_EXCEPTIONS)
    RaiseException(STATUS_NO_MEMORY, 0, 0, nullptr);
  return nullptr;
}

static void *remember(const Call &Info, void *Start, const Label &Tag) {
  RecursionGuard InRuntime;
  traceAllocation(Info, Start);
  if (Start)
    addMapping(bytesAt(Start, Info.Size), Tag);
  return Start;
}

static void forget(CallId Id, ot_site Site, Range Span) {
  RecursionGuard InRuntime;
  traceRelease(Id, Site, reinterpret_cast<void *>(Span.Begin),
               Span.End - Span.Begin);
  removeMappings(Span);
}

/// Empty for what is no block of that heap's.
static Range blockIn(HANDLE Heap, DWORD Flags, const void *Block) {
  ErrnoSaver SavedErrno;
  SIZE_T Size = Block ? HeapSize(Heap, Flags & HEAP_NO_SERIALIZE, Block) : 0;
  return bytesAt(Block, Size == SIZE_MAX ? 0 : Size);
}

/// Records it too.
static bool isBadRelease(const Call &Info, HANDLE Heap, DWORD Flags,
                         const void *Block) {
  if (!Block || !Process.Poisoning)
    return false;
  ErrnoSaver SavedErrno;
  RecursionGuard InRuntime;
  BlockSlot Known = findBlock(Block);
  bool IsInUse = Known.state() != BlockState::Held &&
                 HeapValidate(Heap, Flags & HEAP_NO_SERIALIZE, Block);
  return !IsInUse && recordIfBadRelease(Info, Block, Known);
}

/// Returns false if the heap is still to be given the block.
static bool takeBack(const Call &Info, HANDLE Heap, DWORD Flags, void *Block) {
  if (isBadRelease(Info, Heap, Flags, Block))
    return true;
  Label Tag;
  bool IsListed, IsFromMalloc;
  {
    RecursionGuard InRuntime;
    IsListed = isInMapping(Block, &Tag);
    IsFromMalloc = findBlock(Block).state() == BlockState::Live;
  }
  if (IsFromMalloc)
    return releaseIfWatching(Info, Family::Any, Block), true;
  Range Span = blockIn(Heap, Flags, Block);
  forget(Info.Id, Info.Site, {Span.Begin, std::max(Span.End, Span.Begin + 1)});
  RecursionGuard InRuntime;
  // Another heap may be small, and may go with all its blocks.
  return IsListed && Process.Poisoning &&
         releaseForeignBlock(Info, Block, Span.End - Span.Begin, Tag,
                             Heap == GetProcessHeap());
}

} // namespace __ot

using namespace __ot;

void *__ot_heap_alloc(void *Heap, uint32_t Flags, size_t Size, ot_site Site) {
  if (!isWatching())
    return HeapAlloc(Heap, Flags, Size);
  ArgumentList Arguments(Heap, Flags, Size);
  Call Info{CallId::HeapAlloc, Site, Size, OT_CALLER, &Arguments};
  Label Tag;
  return fails(Info, Tag) ? failInHeap(Heap, Flags)
                          : remember(Info, HeapAlloc(Heap, Flags, Size), Tag);
}

void *__ot_heap_realloc(void *Heap, uint32_t Flags, void *Block, size_t Size,
                        ot_site Site) {
  if (!isWatching())
    return HeapReAlloc(Heap, Flags, Block, Size);
  ArgumentList Arguments(Heap, Flags, Block, Size);
  Call Info{CallId::HeapReAlloc, Site, Size, OT_CALLER, &Arguments};
  Label Tag;
  if (fails(Info, Tag, Block))
    return failInHeap(Heap, Flags);
  if (isBadRelease(Info, Heap, Flags, Block))
    return remember(Info, HeapAlloc(Heap, HEAP_ZERO_MEMORY, Size), Tag);
  void *Moved = nullptr;
  {
    RecursionGuard InRuntime;
    moveMapping(blockIn(Heap, Flags, Block), Tag, [&] {
      Moved = HeapReAlloc(Heap, Flags & ~HEAP_GENERATE_EXCEPTIONS, Block, Size);
      return bytesAt(Moved, Moved ? std::max<size_t>(Size, 1) : 0);
    });
    traceAllocation(Info, Moved, Block);
  }
  return Moved ? Moved : failInHeap(Heap, Flags);
}

int __ot_heap_free(void *Heap, uint32_t Flags, void *Block, ot_site Site) {
  return (Block && isWatching() &&
          takeBack(OT_HOOKED_CALL(HeapFree, 0), Heap, Flags, Block)) ||
         HeapFree(Heap, Flags, Block);
}

int __ot_heap_destroy(void *Heap, ot_site Site) {
  if (ErrnoSaver SavedErrno; isWatching())
    for (PROCESS_HEAP_ENTRY Each{}; HeapWalk(Heap, &Each);)
      if (Each.wFlags & PROCESS_HEAP_ENTRY_BUSY)
        forget(CallId::HeapDestroy, Site,
               bytesAt(Each.lpData, std::max<size_t>(Each.cbData, 1)));
  return HeapDestroy(Heap);
}

void *__ot_virtual_alloc(void *Address, size_t Size, uint32_t Type,
                         uint32_t Protection, ot_site Site) {
  if (!isWatching() || !(Type & (MEM_RESERVE | MEM_COMMIT)))
    return VirtualAlloc(Address, Size, Type, Protection);
  ArgumentList Arguments(Address, Size, Type, Protection);
  Call Info{CallId::VirtualAlloc, Site, Size, OT_CALLER, &Arguments};
  Label Tag;
  if (fails(Info, Tag))
    return nullptr;
  void *Start = VirtualAlloc(Address, Size, Type, Protection);
  // Otherwise it only commits part of an earlier reservation.
  return !Address || (Type & MEM_RESERVE) ? remember(Info, Start, Tag) : Start;
}

int __ot_virtual_free(void *Address, size_t Size, uint32_t Type, ot_site Site) {
  if (Address && (Type & MEM_RELEASE) && !Size && isWatching()) {
    Range Span = bytesAt(Address, 0);
    for (PageRun Next(Span.End); Next.AllocationBase == Address;
         Next = PageRun(Span.End))
      Span.End = Next.span().End;
    forget(CallId::VirtualFree, Site, Span);
  }
  return VirtualFree(Address, Size, Type);
}
