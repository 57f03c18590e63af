// Finds the memory in which a pointer may be kept unseen. The system has its
// thread-local storage in a heap, beside free blocks full of stale pointers, so
// a heap is listed by the blocks that are in use and not in the accounts.
#include "core/Storage.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "platform/Threads.h"
#include "platform/windows/Regions.h"

namespace __ot {

/// Inverted, since some may be the program's.
static Array<Range> UnseenBlocks;
/// The starts of the reservations that hold heaps or stacks.
static Array<void *> Heaps, Stacks;

/// Those of the threads that were the last to end.
static std::atomic<void *> EndedStacks[16];

static ThreadEndHandler NoteEnd([](void *) {
  static std::atomic<unsigned> Count;
  EndedStacks[Count++ % std::size(EndedStacks)] =
      PageRun(stackTop() - 1).AllocationBase;
});

void rememberOwnStack() { NoteEnd.arm(); }

/// Its place may have found another use, but a stack begins with a guard.
static bool isStillStack(void *Start) {
  return Start && !PageRun(reinterpret_cast<uintptr_t>(Start)).isReadable();
}

static bool has(const Array<void *> &Starts, void *Start) {
  return std::find(Starts.begin(), Starts.end(), Start) != Starts.end();
}

static bool listBlocks(HANDLE Heap) {
  Range Known;
  for (PROCESS_HEAP_ENTRY Each{}; HeapWalk(Heap, &Each);) {
    auto Begin = reinterpret_cast<uintptr_t>(Each.lpData);
    if (!Known.contains(Begin)) {
      PageRun Around(Begin);
      Known = Around.span();
      if (!has(Heaps, Around.AllocationBase) &&
          !Heaps.push(Around.AllocationBase))
        return false;
    }
    if (BlockState State = findBlock(Each.lpData).state();
        (Each.wFlags & PROCESS_HEAP_ENTRY_BUSY) && State != BlockState::Live &&
        State != BlockState::Held &&
        !UnseenBlocks.push({~Begin, ~(Begin + Each.cbData)}))
      return false;
  }
  return true;
}

/// LocalFree, or a DLL that is not instrumented, may have freed a listed block.
static bool forgetFreedBlocks(const HANDLE *All, DWORD Count) {
  ScopedArray<Range> Listed;
  bool Fits = true;
  visitMappings([&](Range Span, Label &) {
    Fits &= Listed.push({~Span.Begin, ~Span.End});
  });
  for (Range Each : Listed) {
    auto *Block = reinterpret_cast<void *>(~Each.Begin);
    auto IsIn = [&](HANDLE Heap) {
      return HeapValidate(Heap, 0, Block) &&
             std::max<size_t>(HeapSize(Heap, 0, Block), 1) ==
                 Each.Begin - Each.End;
    };
    if (has(Heaps, PageRun(~Each.Begin).AllocationBase) &&
        std::none_of(All, All + Count, IsIn))
      removeMappings({~Each.Begin, ~Each.End});
  }
  return Fits;
}

bool listHeaps() {
  UnseenBlocks.clear();
  Heaps.clear();
  Stacks.clear();
  for (void *Start : EndedStacks)
    if (isStillStack(Start) && !Stacks.push(Start))
      return false;
  HANDLE All[1024];
  DWORD Count = GetProcessHeaps(std::size(All), All);
  bool Fits = Count <= std::size(All);
  for (DWORD I = 0; Fits && I < Count; ++I) {
    HeapLock(All[I]);
    Fits = listBlocks(All[I]);
    HeapUnlock(All[I]);
  }
  return Fits && forgetFreedBlocks(All, Count);
}

bool noteStack(uintptr_t Top) {
  return Stacks.push(PageRun(Top - 1).AllocationBase);
}

static MappingUse useOf(const PageRun &Pages) {
  return Pages.Type != MEM_PRIVATE           ? MappingUse::File
         : has(Heaps, Pages.AllocationBase)  ? MappingUse::Heap
         : has(Stacks, Pages.AllocationBase) ? MappingUse::Stack
                                             : MappingUse::Unknown;
}

bool visitWritableMappings(FunctionRef<void(Range, MappingUse)> Visit) {
  for (PageRun Each(0); Each.RegionSize; Each = PageRun(Each.span().End))
    if (Each.isWritable() && Each.AllocationBase != SparseTable)
      Visit(Each.span(), useOf(Each));
  for (Range Each : UnseenBlocks)
    Visit({~Each.Begin, ~Each.End}, MappingUse::Unknown);
  return true;
}

} // namespace __ot
