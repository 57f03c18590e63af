#include "checks/Locks.h"

#include "checks/ResourceTable.h"
#include "heap/Poison.h"
#include "overthrow/hash.h"
#include "platform/Handles.h"

#include <climits>

namespace __ot {
namespace {

struct LockSlot : ResourceSlot {
  /// Inverted, so that it keeps no block reachable. For a file, the descriptor.
  uintptr_t NotAddress;
  /// Inverted, so that it does not pass for the thread's handle.
  uintptr_t NotHolder;
  /// Zero for the first thread, whose id changes in a copy of the process.
  long HolderId;
  unsigned Depth;
};

/// By address and thread, since readers share a lock.
ResourceTable<LockSlot, 512> Locks;
/// By the identity of the file.
ResourceTable<LockSlot, 64> FileLocks;
__thread long OwnId;

uintptr_t keyOf(uintptr_t Address) {
  return mixHash(Address, threadDescriptor());
}

void take(LockSlot &Slot, const Call &Info, Resource Kind, uintptr_t Address) {
  if (!OwnId && !isSingleThreaded())
    OwnId = threadId();
  Slot.Context = contextOf(Info, ShallowDepth);
  Slot.Kind = Kind;
  Slot.NotAddress = ~Address;
  Slot.NotHolder = ~threadDescriptor();
  Slot.HolderId = OwnId;
  Slot.Depth = 1;
}

/// Another thread, or code that is not instrumented, may have unlocked it.
bool isStillLocked(const LockSlot &Slot) {
  uint64_t Start;
  if (!copySafely(&Start, ~Slot.NotAddress & -8, sizeof Start))
    return false;
  // Of a lock that has been freed, only the calls tell.
  return patternOf(Start) == protocol::Pattern::Freed
             ? Slot.Kind != Resource::Semaphore
             : looksLocked(Slot.Kind, ~Slot.NotAddress);
}

/// A thread that still runs may be about to unlock it.
bool hasIdleHolder(const LockSlot &Slot) {
  return ~Slot.NotHolder == threadDescriptor() ||
         (Slot.HolderId && !threadLives(Slot.HolderId));
}

} // namespace

void noteLocked(const Call &Info, Resource Kind, uintptr_t Address) {
  // A semaphore that lets more in is a counter.
  if (Kind == Resource::Semaphore && !looksLocked(Kind, Address))
    return;
  LockSlot *Slot = Locks.find(keyOf(Address));
  bool Nests = Kind == Resource::ReadWriteLock || Kind == Resource::OtherLock ||
               (Kind == Resource::Mutex && isLockedAgain(Address));
  if (Slot && Nests && Slot->Kind == Kind)
    ++Slot->Depth;
  else if ((Slot = Locks.claim(keyOf(Address))))
    take(*Slot, Info, Kind, Address);
}

void noteUnlocked(uintptr_t Address) {
  LockSlot *Slot = Locks.find(keyOf(Address));
  if (!Slot || --Slot->Depth)
    return;
  if (Slot->Kind == Resource::Semaphore)
    recordHabit(Slot->Context, Slot->Kind, Holding::Released);
  Slot->Key = 0;
}

void noteFileLocked(const Call &Info, int Descriptor) {
  if (uint64_t File = identityOfFile(Descriptor); File && !FileLocks.find(File))
    if (LockSlot *Slot = FileLocks.claim(File))
      take(*Slot, Info, Resource::FileLock, Descriptor);
}

void noteFileUnlocked(int Descriptor) {
  if (FileLocks.wasUsed())
    FileLocks.release(identityOfFile(Descriptor));
}

void recordKeptLocks() {
  Locks.visit([](uintptr_t, const LockSlot &Slot) {
    if (hasIdleHolder(Slot) && isStillLocked(Slot))
      recordHolding(Slot.Context, Slot.Kind, Holding::Kept);
  });
  FileLocks.visit([](uint64_t File, const LockSlot &Slot) {
    if (hasIdleHolder(Slot) && identityOfFile(~Slot.NotAddress) == File)
      recordHolding(Slot.Context, Slot.Kind, Holding::Kept, ~Slot.NotAddress);
  });
}

void recordAwaitedLocks(uintptr_t Subject) {
  Locks.visit([&](uintptr_t, const LockSlot &Slot) {
    if (isAwaited(Slot.Kind, ~Slot.NotAddress, Subject) && isStillLocked(Slot))
      recordHolding(Slot.Context, Slot.Kind, Holding::Awaited);
  });
  // Nothing but a lock makes a call on a regular file wait.
  if (Subject <= INT_MAX && FileLocks.wasUsed())
    if (const LockSlot *Slot = FileLocks.find(identityOfFile(Subject)))
      recordHolding(Slot->Context, Slot->Kind, Holding::Awaited);
}

void forgetLocks() {
  OwnId = 0;
  Locks.clear();
  FileLocks.clear();
}

} // namespace __ot
