#include "checks/Roots.h"

#include "checks/Sanitizers.h"
#include "checks/ThreadHandles.h"
#include "core/State.h"
#include "platform/Allocator.h"
#include "platform/Modules.h"
#include "platform/Process.h"

#include <algorithm>

namespace __ot {

bool Roots::collect(uintptr_t LiveStack) {
  const Module *Allocator =
      findModule(reinterpret_cast<uintptr_t>(Real.Malloc));
  bool Fits = true;
  visitWritableData([&](Range Span, const Module &Owner) {
    Fits &= Areas.push({Span, &Owner == Allocator && usesSystemAllocator()});
  });
  return Fits && Areas.push({initialArguments(), false}) &&
         Areas.push({threadStorage(threadDescriptor()), false}) &&
         (!LiveStack || Stacks.push({LiveStack, stackTop()}));
}

bool Roots::addThread(const StoppedThread &Thread) {
  return Areas.push({threadStorage(Thread.Descriptor), false}) &&
         Areas.push({Thread.Registers, false}) &&
         Stacks.push({Thread.StackPointer, Thread.StackTop});
}

void Roots::markData(Reachability &Heap, bool EveryByte) const {
  constexpr size_t WorthAsking = 256 << 10;
  for (const Data &Area : Areas) {
    // The C library has no packed structures, so no unaligned pointers.
    Heap.setStyle({Area.HoldsAllocator,
                   EveryByte && (!Area.HoldsAllocator || isStaticProgram())});
    if (Area.Span.End - Area.Span.Begin > WorthAsking)
      Heap.scanResident(Area.Span);
    else
      Heap.scan(Area.Span);
  }
  Heap.setStyle({false, EveryByte});
}

static void markFakeFrames(Reachability &Heap, Range Stack) {
  visitResidentPages(Stack, [&](Range Copy) {
    for (auto *Word = reinterpret_cast<void **>(Copy.Begin);
         reinterpret_cast<uintptr_t>(Word + 1) <= Copy.End; ++Word)
      if (void *Begin, *End; findFakeFrame(*Word, &Begin, &End))
        Heap.scan({reinterpret_cast<uintptr_t>(Begin),
                   reinterpret_cast<uintptr_t>(End)});
  });
}

void Roots::markStacks(Reachability &Heap) const {
  constexpr uintptr_t LargestStack = 1 << 30;
  for (Range Stack : Stacks) {
    if (Stack.End - Stack.Begin < LargestStack) {
      Heap.scanResident(Stack);
      if (Process.Accounts == protocol::Backstop::Sanitizer)
        markFakeFrames(Heap, Stack);
      continue;
    }
    // The thread is on a coroutine's or a signal handler's stack, and nothing
    // says how much of its own is live.
    visitWritableMappings([&](Range Span, MappingUse) {
      if (Span.contains(Stack.End - 1))
        Heap.scanResident(Span);
    });
    constexpr uintptr_t BorrowedStack = 64 << 10;
    Heap.scanResident({Stack.Begin, Stack.Begin + BorrowedStack});
  }
}

void Roots::mark(Reachability &Heap, FunctionRef<bool()> AnyLeft) const {
  for (ScannedBlock &Block : Heap.blocks())
    if (Block.Tag.Holder == Owner::Exempt)
      Heap.reach(Block);
  markData(Heap, /*EveryByte=*/false);
  markStacks(Heap);
  // A sanitizer keeps a starting thread's argument where no scan looks.
  if (Process.Accounts == protocol::Backstop::Sanitizer)
    visitThreadArguments([&](uintptr_t Argument) {
      auto At = reinterpret_cast<uintptr_t>(&Argument);
      Heap.scan({At, At + sizeof Argument});
    });
  if (!AnyLeft())
    return;

  // Libraries that are not instrumented map memory unseen. Other allocators
  // keep their heaps there too, with stale pointers to everything.
  if (usesSystemAllocator())
    visitWritableMappings([&](Range Span, MappingUse Use) {
      bool IsData = std::any_of(Areas.begin(), Areas.end(), [&](Data Area) {
        return Area.Span.Begin < Span.End && Span.Begin < Area.Span.End;
      });
      if (Use == MappingUse::Unknown && !IsData)
        visitOutsideStorage(Span,
                            [&](Range Part) { Heap.scanBetweenBlocks(Part); });
    });
  if (!AnyLeft())
    return;

  Heap.lookForUnreached(true);
  markData(Heap, /*EveryByte=*/true);
  for (ScannedBlock &Block : Heap.blocks())
    if (Block.Mark != Reachability::Unreached)
      Heap.visitTargets(Block, [&](ScannedBlock &Found) { Heap.reach(Found); });
  Heap.setStyle({});
  Heap.lookForUnreached(false);
}

} // namespace __ot
