#include "checks/Resources.h"

#include "channel/Channel.h"
#include "core/Pauses.h"
#include "heap/Blocks.h"
#include "platform/Handles.h"
#include "stack/Places.h"

#include <cstdio>
#include <dirent.h>

namespace __ot {

using protocol::Resource;

namespace {

struct ResourceSlot {
  /// Zero while the slot is free.
  std::atomic<uintptr_t> Key;
  uint32_t Context;
  Resource Kind;
  /// Tells it from a later one with the same key: a file's identity, a block's
  /// number, or the thread that locked a mutex.
  uint64_t Proof;
};

/// A table with no lock, since only a resource's holder changes its slot. What
/// finds no room goes unchecked.
template <size_t Size> class ResourceTable {
public:
  ResourceSlot *find(uintptr_t Key) {
    for (unsigned Probe = 0; Used && ~Key && Probe < Probes; ++Probe)
      if (ResourceSlot &Slot = slot(Key, Probe); Slot.Key == ~Key)
        return &Slot;
    return nullptr;
  }

  ResourceSlot *claim(uintptr_t Key) {
    if (!Used)
      Used = true;
    ResourceSlot *Found = find(Key);
    for (unsigned Probe = 0; !Found && Probe < Probes; ++Probe)
      if (uintptr_t Free = 0;
          slot(Key, Probe).Key.compare_exchange_strong(Free, ~Key))
        Found = &slot(Key, Probe);
    return Found;
  }

  void release(uintptr_t Key) {
    if (ResourceSlot *Found = find(Key))
      Found->Key = 0;
  }

  template <typename Visitor> void visit(Visitor Visit) {
    for (size_t I = 0; Used && I < Size; ++I)
      if (uintptr_t Hidden = Slots[I].Key)
        Visit(~Hidden, Slots[I]);
  }

private:
  static constexpr unsigned Probes = 4;

  ResourceSlot &slot(uintptr_t Key, unsigned Probe) {
    return Slots[((Key * 0x9e3779b97f4a7c15 >> 40) + Probe) % Size];
  }

  std::atomic<bool> Used{false};
  /// Keys are inverted, so that they keep no block reachable.
  ResourceSlot Slots[Size] = {};
};

ResourceTable<256> Mutexes;
/// By descriptor, or by address for a stream in memory.
ResourceTable<1024> Handles;

void noteOpened(const Call &Info, uintptr_t Key, Resource Kind,
                uint64_t Proof) {
  // The standard streams are meant to stay open.
  if (!Process.TracksResources || Key <= 2 || isPaused())
    return;
  if (ResourceSlot *Slot = Handles.claim(Key)) {
    Slot->Context = contextOf(Info);
    Slot->Kind = Kind;
    Slot->Proof = Proof;
  }
}

void noteDescriptor(const Call &Info, int Number, Resource Kind) {
  if (Number >= 0)
    noteOpened(Info, Number, Kind, identityOfFile(Number));
}

/// The C library lists its streams, which keeps even a lost one reachable. So
/// the block is counted as the program's, and is no leak of its own.
void adoptHandle(const Call &Info, const void *Handle) {
  BlockSlot Seen = findBlock(Handle);
  if (Seen.state() != BlockState::Live)
    return;
  Label Tag = Seen.label();
  Tag.Context = contextOf(Info);
  Tag.Holder = Process.TracksResources ? Owner::Exempt : Owner::Program;
  addBlock(Handle, Seen.size(), Tag);
}

void noteStream(const Call &Info, FILE *Stream) {
  adoptHandle(Info, Stream);
  if (int Number = fileno(Stream); Number >= 0)
    noteDescriptor(Info, Number, Resource::Stream);
  else
    noteOpened(Info, reinterpret_cast<uintptr_t>(Stream),
               Resource::MemoryStream, findBlock(Stream).label().Number);
}

void noteLocked(const Call &Info, uintptr_t Address) {
  ResourceSlot *Slot = Mutexes.claim(Address);
  if (!Slot)
    return;
  // Programs lock far more often than they allocate.
  constexpr unsigned LockDepth = 5;
  Slot->Context = contextOf(Info, LockDepth);
  Slot->Kind = Resource::Mutex;
  Slot->Proof = threadDescriptor();
}

void record(const ResourceSlot &Slot, bool Contended = false) {
  const Context &Origin = contextById(Slot.Context);
  appendRecord(protocol::HeldFacts{Slot.Kind, Origin.Hash,
                                   static_cast<uint64_t>(Origin.Call),
                                   Contended},
               placeOf(Origin));
}

} // namespace

void noteWatchedCall(const Call &Info, intptr_t Argument, intptr_t Result) {
  switch (effectOf(Info.Id)) {
  case Effect::OpensDescriptor:
    return noteDescriptor(Info, Result, Resource::Descriptor);
  case Effect::OpensPair:
    for (int End = 0; Result == 0 && End < 2; ++End)
      noteDescriptor(Info, reinterpret_cast<int *>(Argument)[End],
                     Resource::Descriptor);
    return;
  case Effect::OpensStream:
    if (Result)
      noteStream(Info, reinterpret_cast<FILE *>(Result));
    return;
  case Effect::OpensFolder:
    if (auto *Folder = reinterpret_cast<DIR *>(Result)) {
      adoptHandle(Info, Folder);
      noteDescriptor(Info, dirfd(Folder), Resource::Folder);
    }
    return;
  case Effect::ClosesDescriptor:
    return Handles.release(Argument);
  case Effect::ClosesStream:
    Handles.release(Argument);
    if (findBlock(reinterpret_cast<void *>(Argument)).state() ==
        BlockState::Live)
      Handles.release(fileno(reinterpret_cast<FILE *>(Argument)));
    return;
  case Effect::ClosesFolder:
    if (findBlock(reinterpret_cast<void *>(Argument)).state() ==
        BlockState::Live)
      Handles.release(dirfd(reinterpret_cast<DIR *>(Argument)));
    return;
  case Effect::Locks:
    ThisThread.LocksHeld += Result == 0;
    if (Result == 0 && Process.TracksResources && !isLockedAgain(Argument))
      noteLocked(Info, Argument);
    return;
  case Effect::Unlocks:
    ThisThread.LocksHeld -= ThisThread.LocksHeld != 0;
    ThisThread.LastUnlock = Info.Site;
    if (ResourceSlot *Slot = Mutexes.find(Argument);
        Slot && !isLockedAgain(Argument))
      Slot->Key = 0;
    return;
  }
}

void recordUnreleased() {
  Handles.visit([](uintptr_t Key, const ResourceSlot &Slot) {
    if (Slot.Kind != Resource::MemoryStream) {
      if (Slot.Proof && identityOfFile(Key) == Slot.Proof)
        record(Slot);
    } else if (BlockSlot Block = findBlock(reinterpret_cast<void *>(Key));
               Block.state() == BlockState::Live &&
               Block.label().Number == Slot.Proof) {
      record(Slot);
    }
  });
  Mutexes.visit([](uintptr_t Address, const ResourceSlot &Slot) {
    // A thread that still runs may be about to unlock it.
    MutexState State = inspectMutex(Address);
    if (State.Locked && (Slot.Proof == threadDescriptor() || !State.OwnerLives))
      record(Slot);
  });
}

void recordLockedMutexes() {
  Mutexes.visit([](uintptr_t Address, const ResourceSlot &Slot) {
    if (MutexState State = inspectMutex(Address); State.Locked)
      record(Slot, State.Contended);
  });
}

void forgetResources() {
  auto Forget = [](uintptr_t, ResourceSlot &Slot) { Slot.Key = 0; };
  Handles.visit(Forget);
  Mutexes.visit(Forget);
}

} // namespace __ot
