#include "bounds/Locals.h"
#include "bounds/Table.h"
#include "checks/Violations.h"
#include "options/Features.h"
#include "platform/Allocator.h"
#include "platform/Libc.h"
#include "support/Errno.h"

#include <cinttypes>
#include <cstdio>

namespace __ot {
namespace {

struct Access {
  uintptr_t Base, Address;
  size_t Size;
  int Use;
  Frame Caller;
  ot_site Site;

  bool isWithin(uintptr_t Start, size_t Room) const {
    size_t Needed = Use == OT_MASKED_READ && Address % Size == 0 ? 1 : Size;
    return Address - Start <= Room && Needed <= Room - (Address - Start);
  }
};

const char *plural(size_t Count) { return Count == 1 ? "" : "s"; }

OT_NOINLINE void report(const Access &Info, uintptr_t Start, size_t Room,
                        const char *Object, Violation Found) {
  ErrnoSaver SavedErrno;
  char Summary[400];
  snprintf(Summary, sizeof Summary,
           "%s of %zu byte%s at offset %" PRIdPTR " of %s of %zu byte%s",
           Info.Use == OT_WRITE ? "write" : "read", Info.Size,
           plural(Info.Size), static_cast<intptr_t>(Info.Address - Start),
           Object, Room, plural(Room));
  Found.Summary = Summary;
  Found.Caller = Info.Caller;
  Found.Site = Info.Site;
  reportViolation(Found, !isOn(Feature::BoundsNoAbort));
}

/// A base need not belong to the block that it points to. It may be the end of
/// the block before, or lie before the block that it is meant for.
bool fitsAnotherBlock(const Access &Info, uintptr_t Start) {
  if (Info.Base == Start && Info.Address >= Start)
    return false;
  uintptr_t Other = Info.Base == Start ? 0 : likelyStart(Info.Address);
  if (Info.Base == Start && !usesSystemAllocator()) {
    size_t Offset = 0;
    if (BlockSlot Before = findBlockAround(Start - 1, Offset);
        !Before.isEmpty())
      Other = Start - 1 - Offset;
  }
  BlockSlot Block = findBlock(reinterpret_cast<void *>(Other));
  return Other != Start && Block.state() == BlockState::Live &&
         Info.isWithin(Other, Block.size());
}

/// Returns whether there is such a block.
bool checkBlock(const Access &Info, uintptr_t Start) {
  BlockSlot Block = findBlock(reinterpret_cast<void *>(Start));
  bool IsFreed = Block.state() == BlockState::Held;
  if ((!IsFreed && Block.state() != BlockState::Live) ||
      Info.Base - Start > Block.size())
    return false;
  // After realloc, programs reach the new block by an offset from the old.
  size_t Offset = 0;
  bool IsBad = IsFreed ? Info.Address - Start < Block.size() ||
                             findBlockAround(Info.Address, Offset).state() !=
                                 BlockState::Live
                       : !Info.isWithin(Start, Block.size());
  if (IsBad && !fitsAnotherBlock(Info, Start))
    report(Info, Start, Block.size(), IsFreed ? "a freed block" : "a block",
           {IsFreed ? protocol::Violation::UseAfterFree
                    : protocol::Violation::HeapOverflow,
            {},
            {},
            {},
            Block});
  return true;
}

void checkLocal(const Access &Info, uintptr_t Start) {
  const Local *Known = findLocal(Start);
  if (!Known || Info.Base - Start > Known->Size ||
      Info.isWithin(Start, Known->Size))
    return;
  if (const Local *Other =
          Info.Base == Start ? nullptr : findLocal(likelyStart(Info.Address));
      (Other && Info.isWithin(Other->Start, Other->Size)) ||
      !isStillAlive(*Known, Info.Caller))
    return;
  char Object[200] = "a local object";
  if (*Known->Name)
    snprintf(Object, sizeof Object, "'%.150s', a local object", Known->Name);
  report(
      Info, Start, Known->Size, Object,
      {protocol::Violation::StackOverflow, {}, {}, {}, {}, Known->Declaration});
}

} // namespace
} // namespace __ot

using namespace __ot;

void __ot_check_bounds(const void *Base, const void *Address, size_t Size,
                       int Use, ot_site Site) {
  if (!Size || !isChecking())
    return;
  RecursionGuard InRuntime;
  Access Info{reinterpret_cast<uintptr_t>(Base),
              reinterpret_cast<uintptr_t>(Address),
              Size,
              Use,
              OT_CALLER,
              Site};
  uintptr_t Start =
      isOn(Feature::ShadowAggressive) ? likelyStart(Info.Base) : Info.Base;
  if (!checksHeapBounds() || !checkBlock(Info, Start))
    checkLocal(Info, Start);
}

size_t __ot_usable_size(void *Block, ot_site) {
  if (isChecking() && checksHeapBounds()) {
    RecursionGuard InRuntime;
    if (BlockSlot Known = findBlock(Block); Known.state() == BlockState::Live)
      return Known.size();
  }
  return usableSize(Block);
}
