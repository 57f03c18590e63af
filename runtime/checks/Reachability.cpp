#include "checks/Reachability.h"

#include "core/State.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "heap/Poison.h"
#include "platform/Allocator.h"

#include <algorithm>

namespace __ot {

bool Reachability::takeSnapshot() {
  bool Fits = true;
  visitBlocks([&](uintptr_t Address, BlockSlot &Slot) {
    if (Slot.state() == BlockState::Live)
      Fits &= Blocks.push({~Address, Slot.size(), Slot.label(), false, 0});
  });
  visitMappings([&](Range Span, Label &Tag) {
    Fits &= Blocks.push({~Span.Begin, Span.End - Span.Begin, Tag, true, 0});
  });
  std::sort(Blocks.begin(), Blocks.end(),
            [](const ScannedBlock &A, const ScannedBlock &B) {
              return A.NotStart > B.NotStart;
            });
  lookForUnreached(false);
  return Fits && Pending.reserve(Blocks.size());
}

void Reachability::lookForUnreached(bool Only) {
  const ScannedBlock *First = Blocks.begin(), *End = Blocks.end();
  while (Only && First != End && First->Mark != Unreached)
    ++First;
  while (Only && First != End && End[-1].Mark != Unreached)
    --End;
  NotLowest = First == End ? 0 : First->NotStart;
  Width = First == End ? 0 : End[-1].span().End + 1 - ~NotLowest;
}

ScannedBlock *Reachability::blockAt(uintptr_t Address) {
  ScannedBlock *Block = std::partition_point(Blocks.begin(), Blocks.end(),
                                             [&](const ScannedBlock &Each) {
                                               return Each.NotStart >= ~Address;
                                             }) -
                        1;
  Range Span = Block->span();
  if (Address == Span.Begin)
    return Block;
  if (Current.FromAllocator && Address % 16 == 0 && Address + 8 >= Span.End)
    return nullptr;
  // One past the end still leads back to a block, but pages lie side by side.
  return Address < Span.End + !Block->IsMapping ? Block : nullptr;
}

/// The place of the lowest byte that all these addresses share and that is not
/// zero, or -1. Every supported machine stores the lowest byte first.
static int sharedByteOf(Range Addresses) {
  for (int Place = 1; Place < 6; ++Place)
    if (uintptr_t Top = Addresses.Begin >> 8 * Place;
        Top == Addresses.End >> 8 * Place && Top & 0xff)
      return Place;
  return -1;
}

template <typename Visitor>
void Reachability::visitPointers(Range Words, Visitor Visit) {
  const Range Heap{~NotLowest, ~NotLowest + Width};
  auto VisitWord = [&](uintptr_t At) {
    // Interpreters keep tags in the bits that addresses leave free.
    constexpr uintptr_t AddressBits = (uintptr_t{1} << 48) - 1;
    uintptr_t Word;
    __builtin_memcpy(&Word, reinterpret_cast<void *>(At), sizeof Word);
    Word &= AddressBits;
    if (OT_UNLIKELY(Heap.contains(Word)))
      if (ScannedBlock *Block = blockAt(Word))
        Visit(*Block);
  };
  const size_t Step = Current.EveryByte ? 1 : sizeof(uintptr_t);
  // A sanitizer's memchr would object to the gaps between variables.
  const int Shared =
      Current.EveryByte && Process.Accounts != protocol::Backstop::Sanitizer
          ? sharedByteOf(Heap)
          : -1;
  for (uintptr_t At = (Words.Begin + Step - 1) & -Step;
       Width && At + sizeof At <= Words.End; At += Step) {
    if (Shared >= 0) {
      const void *Next = memchr(reinterpret_cast<void *>(At + Shared),
                                static_cast<uint8_t>(Heap.Begin >> 8 * Shared),
                                Words.End + 1 - sizeof At - At);
      if (!Next)
        return;
      At = reinterpret_cast<uintptr_t>(Next) - Shared;
    }
    VisitWord(At);
  }
}

template <typename Visitor>
void Reachability::visitContents(const ScannedBlock &Block, Visitor Visit) {
  // Large blocks are often untouched for the most part, or partly protected.
  if (Block.IsMapping || Current.Carefully || Block.Size >= pageSize())
    visitResidentPages(Block.span(),
                       [&](Range Copy) { visitPointers(Copy, Visit); });
  else
    visitPointers(Block.span(), Visit);
  // Programs may use the room that the allocator added. It is filled in a
  // sweep.
  if (Current.EveryByte && Process.Poisoning && !Block.IsMapping &&
      Block.Size < MaxPoisoned) {
    Range Span = Block.span();
    visitPointers(
        {Span.End & -8,
         Span.Begin + Real.UsableSize(reinterpret_cast<void *>(Span.Begin))},
        Visit);
  }
}

void Reachability::enqueue(ScannedBlock &Block) {
  if (Block.Mark == Unreached && Pending.push(&Block - Blocks.begin()))
    Block.Mark = Mark;
}

void Reachability::drain() {
  Style Outer = Current;
  Current.FromAllocator = false;
  while (Pending.size())
    visitContents(Blocks[Pending.pop()],
                  [&](ScannedBlock &Target) { enqueue(Target); });
  Current = Outer;
}

void Reachability::scan(Range Roots) {
  visitPointers(Roots, [&](ScannedBlock &Target) { enqueue(Target); });
  drain();
}

void Reachability::scanResident(Range Roots) {
  visitResidentPages(Roots, [&](Range Copy) { scan(Copy); });
}

void Reachability::scanBetweenBlocks(Range Roots) {
  const ScannedBlock *Block = std::partition_point(
      Blocks.begin(), Blocks.end(),
      [&](const ScannedBlock &Each) { return Each.span().End <= Roots.Begin; });
  for (; Block != Blocks.end() && Block->span().Begin < Roots.End; ++Block) {
    if (Block->span().Begin > Roots.Begin)
      scanResident({Roots.Begin, Block->span().Begin});
    Roots.Begin = Block->span().End;
  }
  scanResident(Roots);
}

void Reachability::reach(ScannedBlock &Block) {
  enqueue(Block);
  drain();
}

void Reachability::visitTargets(const ScannedBlock &Block,
                                FunctionRef<void(ScannedBlock &)> Visit) {
  visitContents(Block, Visit);
}

} // namespace __ot
