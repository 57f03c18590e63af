// The steps that every allocation and release takes, whether it came through a
// hook or through the backstop. While the runtime is not watching, they are the
// real calls and nothing more.
#ifndef OT_HOOKS_ACCOUNTING_H
#define OT_HOOKS_ACCOUNTING_H

#include "checks/Guards.h"
#include "checks/Quarantine.h"
#include "checks/StalePointers.h"
#include "heap/Blocks.h"
#include "heap/Poison.h"
#include "injection/Decision.h"
#include "platform/Allocator.h"
#include "trace/Allocations.h"

#include <cerrno>

namespace __ot {

constexpr bool hasContents(CallId Id) {
  return Id == CallId::Calloc || Id == CallId::Realloc ||
         Id == CallId::Reallocarray || Id == CallId::Recalloc;
}

/// `Allocate` calls the real function, and is given the bytes to add for a
/// guard. Null and ENOMEM where the call fails. `Old` is the block that it
/// replaces.
template <typename Allocator>
OT_INLINE void *allocateIfWatching(const Call &Info, Family Kind,
                                   Allocator Allocate,
                                   const void *Old = nullptr) {
  if (!isWatching())
    return Allocate(0);
  RecursionGuard InRuntime;
  Decision Choice = decide(Info, Kind);
  if (OT_UNLIKELY(Choice.Fails)) {
    traceInjection(Info, Old);
    // The hooks that go on to use the block can only be given null.
    void *Result = failAllocation();
    return Info.Id < CallId::Strdup ? Result : nullptr;
  }
  size_t Guard = guardFor(Info);
  // A library's call may come from within the loader, which a scan asks.
  if (Process.Guarding && Info.Site)
    releaseRetiredBlocks();
  void *Block = Allocate(Guard);
  traceAllocation(Info, Block, Old);
  if (OT_UNLIKELY(!Block))
    return nullptr;
  if (Process.Poisoning && !hasContents(Info.Id))
    fillFresh(Block);
  if ((Choice.Tag.Guarded = Guard))
    writeGuard(Block, Info.Size);
  addBlock(Block, Info.Size, Choice.Tag);
  return Block;
}

OT_INLINE void releaseIfWatching(const Call &Info, Family Kind, void *Block) {
  if (!Block || !isWatching())
    return Real.Free(Block);
  RecursionGuard InRuntime;
  traceRelease(Info.Id, Info.Site, Block);
  if (Process.Poisoning)
    return releaseWithChecks(Info, Kind, Block);
  removeBlock(Block);
  Real.Free(Block);
}

void *reallocateIfWatching(const Call &Info, void *Block);
/// For posix_memalign, which returns its error and leaves errno alone.
int alignIfWatching(const Call &Info, void **Result, size_t Alignment);

/// The product, or a size that no allocator grants.
inline size_t totalSize(size_t Count, size_t Size) {
  size_t Total;
  return __builtin_mul_overflow(Count, Size, &Total) ? UnknownSize : Total;
}

} // namespace __ot

#endif
