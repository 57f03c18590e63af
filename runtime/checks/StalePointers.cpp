#include "checks/StalePointers.h"

#include "checks/Injections.h"
#include "core/Storage.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "platform/Allocator.h"
#include "platform/Modules.h"
#include "platform/Threads.h"

#include <algorithm>

namespace __ot {
namespace {

struct Retired {
  /// Inverted, so that the list is not taken for pointers.
  uintptr_t NotStart;
  size_t Size;
};

/// A bit for each 16 bytes that some word points to. Addresses far apart may
/// share a bit, which only keeps a block waiting.
class Targets {
public:
  explicit Targets(Range Heap) : Heap(Heap) {
    while (Bits < MaxBits && Bits < (Heap.End - Heap.Begin) / Granule)
      Bits *= 2;
    Map = static_cast<uint8_t *>(mapStorage(Bits / 8));
  }
  Targets(const Targets &) = delete;
  Targets &operator=(const Targets &) = delete;
  ~Targets() {
    if (Map)
      unmapStorage(Map, Bits / 8);
  }

  /// Returns how many bytes it has read.
  size_t scanProgram() {
    if (!Map)
      return 0;
    auto ScanModule = [&](Range Span, const Module &Owner) {
      if (Owner.Instrumented)
        scan(Span);
    };
    visitWritableData(ScanModule);
    visitThreadLocalData(ScanModule);
    visitMappings([&](Range Span, Label &) { scan(Span); });
    visitBlocks([&](uintptr_t Start, BlockSlot &Block) {
      if (Block.state() == BlockState::Live)
        scan({Start, Start + Block.size()});
    });
    constexpr uintptr_t LargestStack = 64 << 20;
    if (Range Stack{OT_CALLER.Sp, stackTop()};
        Stack.End - Stack.Begin < LargestStack)
      scan(Stack);
    return Scanned;
  }

  bool includes(const Retired &Block) const {
    uintptr_t Start = ~Block.NotStart;
    for (size_t Offset = 0; Map && Offset < Block.Size; Offset += Granule)
      if (size_t Bit = bitOf(Start + Offset); Map[Bit / 8] >> Bit % 8 & 1)
        return true;
    return false;
  }

private:
  static constexpr size_t Granule = 16, MaxBits = size_t{1} << 26;

  size_t bitOf(uintptr_t Address) const {
    return Address / Granule & (Bits - 1);
  }

  void scanWords(Range Words) {
    Scanned += Words.End - Words.Begin;
    for (uintptr_t At = (Words.Begin + 7) & -8; At + 8 <= Words.End; At += 8)
      if (uintptr_t Word = *reinterpret_cast<uintptr_t *>(At);
          Heap.contains(Word))
        Map[bitOf(Word) / 8] |= 1U << bitOf(Word) % 8;
  }

  /// What is large may be untouched for the most part, or partly protected.
  void scan(Range Span) {
    if (Span.End - Span.Begin < PageSize)
      return scanWords(Span);
    visitResidentPages(Span, [&](Range Copy) { scanWords(Copy); });
  }

  const Range Heap;
  const size_t PageSize = pageSize();
  size_t Bits = 8 * PageSize;
  size_t Scanned = 0;
  uint8_t *Map;
};

constexpr size_t SmallestBatch = 256 << 10, MaxKept = 16 << 20;
/// What the allocator and the list spend on a block beyond its size.
constexpr size_t BlockOverhead = 32;

Mutex RetiredMutex;
Array<Retired> Waiting;
/// Bytes retired since the last scan, and how many make the next one due.
std::atomic<size_t> Pending, Batch{SmallestBatch};

void giveBack(void *Block) {
  markGivenBack(Block);
  Real.Free(Block);
}

bool keepWaiting(const Retired &Block) {
  Lock Guard(RetiredMutex);
  return Waiting.push(Block);
}

OT_NOINLINE void scanAndRelease() {
  ScopedArray<Retired> Blocks;
  {
    Lock Guard(RetiredMutex);
    std::swap<Array<Retired>>(Blocks, Waiting);
    Pending = 0;
  }
  if (!Blocks.size())
    return;
  Range Heap{UINTPTR_MAX, 0};
  for (const Retired &Each : Blocks)
    Heap = {std::min(Heap.Begin, ~Each.NotStart),
            std::max(Heap.End, ~Each.NotStart + Each.Size)};
  Targets Found(Heap);
  size_t Scanned = Found.scanProgram(), Kept = 0;
  for (const Retired &Each : Blocks) {
    if (Kept + Each.Size <= MaxKept && Found.includes(Each) &&
        keepWaiting(Each))
      Kept += Each.Size + BlockOverhead;
    else
      giveBack(reinterpret_cast<void *>(~Each.NotStart));
  }
  Batch = std::max(SmallestBatch, (Scanned + Kept) / 2);
}

} // namespace

void retireBlock(void *Block, size_t Size) {
  // What a failure loses is as a rule allocated by then, so trials do not pay.
  if (Process.TracksResources && !hasInjected() && Pending < Batch + MaxKept &&
      keepWaiting({~reinterpret_cast<uintptr_t>(Block), Size}))
    Pending.store(Pending + Size + BlockOverhead, std::memory_order_relaxed);
  else
    giveBack(Block);
}

void releaseRetiredBlocks() {
  if (OT_UNLIKELY(Pending >= Batch) && !hasInjected())
    scanAndRelease();
}

Mutex &retiredMutex() { return RetiredMutex; }

} // namespace __ot
