#include "checks/ThreadHandles.h"

#include "checks/ResourceTable.h"
#include "core/Pauses.h"
#include "heap/Blocks.h"
#include "platform/Modules.h"

#include <pthread.h>

namespace __ot {
namespace {

/// Addresses are inverted, so that they keep no block reachable.
struct ThreadSlot : ResourceSlot {
  uintptr_t NotHome, NotArgument;
};

ResourceTable<ThreadSlot, 512> Threads;

bool isStoredAt(uintptr_t Home, uintptr_t Handle) {
  uintptr_t Stored;
  size_t Offset;
  return copySafely(&Stored, Home, sizeof Stored) && Stored == Handle &&
         (findModule(Home) ||
          findBlockAround(Home, Offset).state() == BlockState::Live);
}

} // namespace

void noteThreadStarted(const Call &Info, uintptr_t Home, uintptr_t Argument) {
  // A thread may have freed the block that held its handle by now.
  uintptr_t Handle;
  if (isPaused() || !copySafely(&Handle, Home, sizeof Handle))
    return;
  if (ThreadSlot *Slot = Threads.claim(Handle)) {
    Slot->Context = contextOf(Info);
    Slot->NotHome = ~Home;
    Slot->NotArgument = ~Argument;
  }
}

void noteThreadReleased(uintptr_t Handle) {
  ThreadSlot *Slot = Threads.find(Handle);
  if (!Slot)
    return;
  // A thread that detaches itself may do so before its start is noted.
  if (Handle != (uintptr_t)pthread_self())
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
    if (contextById(Slot.Context).Site && !isStoredAt(~Slot.NotHome, Handle))
      recordHolding(Slot.Context, Resource::Thread, Holding::Kept);
  });
}

void forgetThreads() { Threads.clear(); }

} // namespace __ot
