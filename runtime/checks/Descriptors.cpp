#include "checks/Descriptors.h"

#include "checks/Incidents.h"
#include "checks/Injections.h"
#include "checks/Locks.h"
#include "checks/ResourceTable.h"
#include "core/Pauses.h"
#include "heap/Blocks.h"

namespace __ot {
namespace {

struct HandleSlot : ResourceSlot {
  /// Tells it from a later one with the same key: a file's identity, or a
  /// block's number.
  uint64_t Proof;
  /// The context that closed it; zero while it is open.
  uint32_t Closer;
  /// Inverted: where the text of a stream from open_memstream is handed over.
  uintptr_t NotText;
};

/// By descriptor, or by address for a stream in memory.
ResourceTable<HandleSlot, 1024> Handles;

void track(const Call &Info, uintptr_t Key, Resource Kind, uint64_t Proof) {
  // The standard streams are meant to stay open.
  if (!Process.TracksResources || Key <= 2 || isPaused())
    return;
  if (HandleSlot *Slot = Handles.claim(Key)) {
    Slot->Context = contextOf(Info);
    Slot->Kind = Kind;
    Slot->Proof = Proof;
    Slot->Closer = 0;
    Slot->NotText = ~uintptr_t{0};
  }
}

void trackDescriptor(const Call &Info, int Number, Resource Kind) {
  if (Number >= 0)
    track(Info, Number, Kind, identityOfFile(Number));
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

/// `Opener` and `Closer` are zero for a descriptor that was never seen open.
void recordNeedlessClose(const Call &Info, uint32_t Opener, uint32_t Closer) {
  uint32_t Again = contextOf(Info, ShallowDepth);
  if (!Closer || !hasInjected())
    return recordHabit(Again, Resource::Descriptor, Holding::ClosedBlindly);
  uint64_t Incident =
      contextById(Again).HasMisuse.exchange(true) ? 0 : nextIncident();
  if (!Incident)
    return;
  appendRecord(protocol::MisuseFacts{Incident, protocol::Misuse::DoubleClose,
                                     static_cast<uint64_t>(Info.Id), 0,
                                     contextById(Again).Hash},
               CapturedPlace(Info.Caller, Info.Site));
  recordHistory(Incident, Opener, Closer, UnknownSize);
}

/// Whether it is safe to look into.
bool checkHandle(const Call &Info, const void *Handle) {
  BlockSlot Block = findBlock(Handle);
  if (Process.TracksResources && Block.state() == BlockState::Held)
    recordNeedlessClose(Info, Block.label().Context, Block.releaser());
  return Block.state() == BlockState::Live;
}

} // namespace

void noteOpened(const Call &Info, int Descriptor) {
  trackDescriptor(Info, Descriptor, Resource::Descriptor);
}

void noteOpened(const Call &Info, FILE *Stream) {
  if (!Stream)
    return;
  adoptHandle(Info, Stream);
  if (int Number = fileno(Stream); Number >= 0)
    trackDescriptor(Info, Number, Resource::Stream);
  else
    track(Info, reinterpret_cast<uintptr_t>(Stream), Resource::MemoryStream,
          findBlock(Stream).label().Number);
}

void noteTextOfMemoryStream(FILE *Stream, char **Text) {
  if (HandleSlot *Slot = Handles.find(reinterpret_cast<uintptr_t>(Stream)))
    Slot->NotText = ~reinterpret_cast<uintptr_t>(Text);
}

char **textOfMemoryStream(FILE *Stream) {
  HandleSlot *Slot = Handles.find(reinterpret_cast<uintptr_t>(Stream));
  // Code that is not instrumented may have closed it, and opened another.
  return Slot && fileno(Stream) < 0 ? reinterpret_cast<char **>(~Slot->NotText)
                                    : nullptr;
}

void noteOpened(const Call &Info, OpenFolder *Folder) {
  if (!Folder || descriptorOf(Folder) < 0)
    return;
  adoptHandle(Info, Folder);
  trackDescriptor(Info, descriptorOf(Folder), Resource::Folder);
}

void noteClosing(const Call &Info, int Descriptor) {
  if (!Process.TracksResources || Descriptor <= 2)
    return;
  noteFileUnlocked(Descriptor);
  HandleSlot *Slot = Handles.find(Descriptor);
  if (Slot && !Slot->Closer)
    Slot->Closer = contextOf(Info, ShallowDepth);
  else if (!identityOfFile(Descriptor))
    recordNeedlessClose(Info, Slot ? Slot->Context : 0,
                        Slot ? Slot->Closer : 0);
  else if (Slot)
    // Code that is not instrumented has got the number since.
    Slot->Key = 0;
}

void noteClosing(const Call &Info, FILE *Stream) {
  Handles.release(reinterpret_cast<uintptr_t>(Stream));
  if (checkHandle(Info, Stream))
    noteClosing(Info, fileno(Stream));
}

void noteClosing(const Call &Info, OpenFolder *Folder) {
  if (checkHandle(Info, Folder))
    noteClosing(Info, descriptorOf(Folder));
}

void recordOpenDescriptors() {
  Handles.visit([](uintptr_t Key, const HandleSlot &Slot) {
    if (Slot.Kind != Resource::MemoryStream) {
      if (!Slot.Closer && Slot.Proof && identityOfFile(Key) == Slot.Proof)
        recordHolding(Slot.Context, Slot.Kind, Holding::Kept, Key);
    } else if (BlockSlot Block = findBlock(reinterpret_cast<void *>(Key));
               Block.state() == BlockState::Live &&
               Block.label().Number == Slot.Proof) {
      recordHolding(Slot.Context, Slot.Kind, Holding::Kept);
    }
  });
}

void forgetDescriptors() { Handles.clear(); }

} // namespace __ot
