#include "checks/Misuse.h"

#include "checks/Guards.h"
#include "checks/Incidents.h"
#include "checks/Violations.h"
#include "heap/Mappings.h"
#include "heap/Poison.h"
#include "options/Features.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"
#include "stack/Places.h"
#include "support/Errno.h"

#include <cstdlib>

namespace __ot {

using namespace protocol;

/// Without a supervisor, as under --ot-bounds alone, prints the fault instead.
static void reportUnsupervised(Misuse What, const Call *Info,
                               const BlockSlot &Block) {
  Kind Named = What == Misuse::DoubleFree ? Kind::DoubleFree
               : What == Misuse::InvalidFree || What == Misuse::FreeOfUnset
                   ? Kind::InvalidFree
                   : Kind::UseAfterFree;
  printFault(Named,
             Info ? "a pointer that is no live block's is released"
                  : "a freed block has been written to",
             Info ? &Info->Caller : nullptr, Info ? Info->Site : nullptr,
             Block);
  if (!isOn(Feature::BoundsNoAbort))
    abort();
}

static void record(Misuse What, const Call &Info, const BlockSlot &Block,
                   uint64_t Offset = 0) {
  ErrnoSaver SavedErrno;
  if (!Process.Supervised) {
    if (What != Misuse::Mismatch)
      reportUnsupervised(What, &Info, Block);
    return;
  }
  if (What != Misuse::Mismatch && hasRoomForIncident())
    checkAllGuards();
  if (uint64_t Incident = nextIncident()) {
    appendRecord(
        MisuseFacts{Incident, What, static_cast<uint64_t>(Info.Id), Offset, 0},
        CapturedPlace(Info.Caller, Info.Site));
    recordHistory(Incident, Block);
  }
}

static bool isOutsideHeap(const Call &Info, const void *Block) {
  auto Address = reinterpret_cast<uintptr_t>(Block);
  constexpr uintptr_t LargestStack = 64 << 20;
  Range Stack{Info.Caller.Sp - 4096, stackTop()};
  return Address % 8 || findModule(Address) || !isMapped(Address) ||
         isInMapping(Block) ||
         (Stack.End - Stack.Begin < LargestStack && Stack.contains(Address));
}

bool recordIfBadRelease(const Call &Info, const void *Block,
                        const BlockSlot &Known) {
  auto Address = reinterpret_cast<uintptr_t>(Block);
  // The allocator may have given a freed address to a library, unseen.
  if (Known.state() == BlockState::Held ||
      (Known.state() == BlockState::Freed && Info.Site)) {
    record(Misuse::DoubleFree, Info, Known);
    return true;
  }
  if (Pattern Found = patternOf(Address); Found != Pattern::None) {
    record(Found == Pattern::Fresh ? Misuse::FreeOfUnset : Misuse::FreeOfStale,
           Info, {});
    return true;
  }
  size_t Offset = 0;
  BlockSlot Around = findBlockAround(Address, Offset);
  if (Around.isEmpty() && !isOutsideHeap(Info, Block))
    return false;
  // An array whose elements have destructors starts after their count.
  bool IsArray = Around.label().Kind == Family::NewArray &&
                 (Offset == 8 || Offset == 16) && !isArrayDelete(Info.Id);
  record(IsArray ? Misuse::Mismatch : Misuse::InvalidFree, Info, Around,
         Offset);
  if (IsArray)
    removeBlock(static_cast<const char *>(Block) - Offset);
  return true;
}

void recordIfMismatched(const Call &Info, Family Kind, const BlockSlot &Block) {
  Label Tag = Block.label();
  // A library may have operators of its own over malloc and free.
  if (Kind != Family::Any && Tag.Kind != Family::Any &&
      (Tag.Holder == Owner::Program || Tag.Kind != Family::Malloc))
    record(Misuse::Mismatch, Info, Block);
}

void recordWriteAfterFree(const BlockSlot &Held, size_t Offset) {
  if (!Process.Supervised)
    return reportUnsupervised(Misuse::WriteAfterFree, nullptr, Held);
  if (hasRoomForIncident())
    checkAllGuards();
  if (uint64_t Incident = nextIncident()) {
    appendRecord(MisuseFacts{Incident, Misuse::WriteAfterFree, 0, Offset, 0});
    recordHistory(Incident, Held);
  }
}

} // namespace __ot
