#include "checks/ThreadHandles.h"

#include "checks/ResourceTable.h"
#include "core/Pauses.h"
#include "heap/Blocks.h"
#include "platform/Modules.h"

#include <algorithm>

namespace __ot {
namespace {

struct ThreadSlot : ResourceSlot {
  /// Inverted, so that it keeps no block reachable.
  uintptr_t NotArgument;
};

ResourceTable<ThreadSlot, 512> Threads;

/// In the program's variables or blocks, from where it could still be joined.
bool isStored(uintptr_t Handle) {
  bool Found = false;
  auto Search = [&](Range Words) {
    auto *Begin = reinterpret_cast<const uintptr_t *>((Words.Begin + 7) & -8),
         *End = reinterpret_cast<const uintptr_t *>(Words.End & -8);
    Found = Found || (Begin < End && std::find(Begin, End, Handle) != End);
  };
  visitWritableData([&](Range Span, const Module &Owner) {
    if (Owner.Instrumented)
      visitResidentPages(Span, Search);
  });
  visitBlocks([&](uintptr_t Start, BlockSlot &Block) {
    if (Block.state() != BlockState::Live ||
        Block.label().Holder != Owner::Program)
      return;
    if (Range Span{Start, Start + Block.size()}; Block.size() < pageSize())
      Search(Span);
    else
      visitResidentPages(Span, Search);
  });
  return Found;
}

} // namespace

void noteThreadStarted(const Call &Info, uintptr_t Home, uintptr_t Argument) {
  // A thread may have freed the block that held its handle by now.
  uintptr_t Handle;
  if (isPaused() || !copySafely(&Handle, Home, sizeof Handle))
    return;
  if (ThreadSlot *Slot = Threads.claim(Handle)) {
    Slot->Context = contextOf(Info);
    Slot->NotArgument = ~Argument;
  }
}

void noteThreadReleased(uintptr_t Handle) {
  ThreadSlot *Slot = Threads.find(Handle);
  if (!Slot)
    return;
  // A thread that detaches itself may do so before its start is noted.
  if (Handle != ownThreadHandle())
    recordHabit(Slot->Context, Resource::Thread, Holding::Released);
  Slot->Key = 0;
}

void visitThreadArguments(FunctionRef<void(uintptr_t)> Visit) {
  Threads.visit(
      [&](uintptr_t, const ThreadSlot &Slot) { Visit(~Slot.NotArgument); });
}

void recordLostThreads() {
  Threads.visit([](uintptr_t Handle, const ThreadSlot &Slot) {
    // A std::thread moves its handle about, and checks for itself.
    if (contextById(Slot.Context).Site && !isStored(Handle))
      recordHolding(Slot.Context, Resource::Thread, Holding::Kept);
  });
}

void forgetThreads() { Threads.clear(); }

} // namespace __ot
