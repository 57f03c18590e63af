#include "checks/Unfreed.h"

#include "checks/Losses.h"
#include "checks/Reachability.h"
#include "core/Numbers.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "platform/Allocator.h"
#include "platform/Modules.h"
#include "stack/Printing.h"
#include "support/Print.h"

#include <algorithm>
#include <cstdio>

namespace __ot {

/// Marks what is reachable from somewhere, though perhaps not from a library.
constexpr uint32_t HeldSomewhere = Reachability::Reached + 1;

/// A block from operator new, such as a string's, is as a rule the program's.
static bool isLibraryCBlock(const ScannedBlock &Block) {
  return Block.Tag.Holder == Owner::Library &&
         !isOperatorNew(contextById(Block.Tag.Context).Call);
}

static bool countsAsUnfreed(const ScannedBlock &Block) {
  if (!Block.Tag.Counted)
    return false;
  if (isLibraryCBlock(Block))
    return Block.Mark == Reachability::Unreached;
  return Block.Tag.Holder == Owner::Program ||
         Block.Mark != Reachability::Reached;
}

static bool isStrayLibraryBlock(const ScannedBlock &Block) {
  return countsAsUnfreed(Block) && isLibraryCBlock(Block);
}

static void markWhatLibrariesKeep(Reachability &Heap) {
  Array<ScannedBlock> &Blocks = Heap.blocks();
  if (std::none_of(Blocks.begin(), Blocks.end(), [](const ScannedBlock &Block) {
        return Block.Tag.Counted && Block.Tag.Holder == Owner::Library;
      }))
    return;
  bool Carefully = !isSingleThreaded();
  auto ScanLibrary = [&](Range Span, const Module &Home) {
    // In a static program, the C library's data is part of the program's.
    if (Home.Instrumented && !isStaticProgram())
      return;
    Heap.setStyle({/*FromAllocator=*/true, false, Carefully});
    Heap.scanResident(Span);
  };
  noticeModuleChanges();
  visitWritableData(ScanLibrary);
  visitThreadLocalData(ScanLibrary);
  Heap.setStyle({false, false, Carefully});
  for (ScannedBlock &Block : Blocks)
    if (Block.Tag.Holder == Owner::Exempt)
      Heap.reach(Block);
  if (std::none_of(Blocks.begin(), Blocks.end(), isStrayLibraryBlock))
    return;

  // The way to a block may lead through one from before the activation, which
  // the runtime never saw, or through another thread's storage.
  Heap.setMark(HeldSomewhere);
  auto Here = reinterpret_cast<uintptr_t>(&Heap);
  Heap.setStyle({/*FromAllocator=*/true, false, Carefully});
  if (ModulesIncludeLibraries)
    visitWritableData(
        [&](Range Span, const Module &) { Heap.scanResident(Span); });
  visitWritableMappings([&](Range Span, MappingUse Use) {
    if (Span.contains(Here))
      Span.Begin = std::max(Here, std::min(stackTop(), Span.End));
    if (Use == MappingUse::Heap || Use == MappingUse::Stack ||
        Use == MappingUse::Unknown)
      Heap.scanBetweenBlocks(Span);
  });
}

static void printBlock(const ScannedBlock &Block, const char *Remark) {
  const Context &Origin = contextById(Block.Tag.Context);
  auto Number = static_cast<int32_t>(sinceActivation(Block.Tag.Number));
  char Which[48] = "an earlier activation";
  if (Number > 0)
    snprintf(Which, sizeof Which, "allocation %d", Number);
  printLine("  %zu byte%s from %s: %s in %s%s", Block.Size,
            Block.Size == 1 ? "" : "s", Which, callName(Origin.Call),
            PlaceName(Origin).text(), Remark);
}

static void printAutofreed(const Loss &Released) {
  size_t Blocks = Released.Counted.Blocks;
  if (!Blocks)
    return;
  ScannedBlock Sum = Released.First;
  Sum.Size = Released.Counted.Bytes;
  Sum.Tag.Number = Released.FirstCounted;
  char Remark[48];
  snprintf(Remark, sizeof Remark, " (%zu block%s, autofreed)", Blocks,
           Blocks == 1 ? "" : "s");
  printBlock(Sum, Remark);
}

unsigned listCountedBlocks() {
  Reachability Heap;
  if (!Heap.takeSnapshot() || Process.LostTrack)
    printLine("overthrow: warning: memory ran out, so blocks are missing from "
              "the count");
  markWhatLibrariesKeep(Heap);
  ScannedBlock *Begin = Heap.blocks().begin();
  ScannedBlock *End =
      std::partition(Begin, Heap.blocks().end(), countsAsUnfreed);
  std::sort(Begin, End, [](const ScannedBlock &A, const ScannedBlock &B) {
    return A.Tag.Number < B.Tag.Number;
  });
  size_t Count = End - Begin;
  visitLosses([&](Loss &Each) { Count += Each.Counted.Blocks; });
  if (Count)
    printLine("overthrow: %zu block%s not freed:", Count,
              Count == 1 ? " was" : "s were");
  for (const ScannedBlock *Block = Begin; Block != End; ++Block)
    printBlock(*Block, "");
  visitLosses([](Loss &Each) { printAutofreed(Each); });
  return Count;
}

void forgetCountedBlocks() {
  visitLosses([](Loss &Each) { Each.Counted.clear(); });
  bool Keep = Process.AlwaysAccounting;
  visitBlocks([&](uintptr_t, BlockSlot &Slot) {
    if (Keep)
      Slot.stopCounting();
    else
      Slot.setState(BlockState::Freed);
  });
  if (Keep)
    visitMappings([](Range, Label &Tag) { Tag.Counted = false; });
  else
    removeMappings({0, UINTPTR_MAX});
}

} // namespace __ot
