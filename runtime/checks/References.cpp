#include "checks/References.h"

#include "checks/Injections.h"
#include "heap/Blocks.h"
#include "stack/Places.h"

#include <algorithm>

namespace __ot {
namespace {

struct CountChange {
  /// Inverted, so that it keeps no block reachable.
  uintptr_t NotObject;
  uint32_t Allocation, Where;
  int Change;
};

constexpr unsigned Window = 256;
/// The first is a ring. Threads that race for a place at worst spoil the blame.
CountChange Before[Window], After[Window];
std::atomic<unsigned> BeforeCount, AfterCount;

} // namespace

void noteCountChange(const Call &Info, const void *Object, int Change) {
  BlockSlot Block = findBlock(Object);
  if (Block.isEmpty())
    return;
  Context &Origin = contextById(Block.label().Context);
  if (Change < 0 && !Origin.HasCounts)
    Origin.HasCounts = true;
  bool HasFailed = hasInjected();
  if (HasFailed && AfterCount >= Window)
    return;
  // Enough to reach the function with the failure, past the wrappers.
  constexpr unsigned Depth = 8;
  CountChange Next{~reinterpret_cast<uintptr_t>(Object), Origin.Id,
                   contextOf(Info, Depth), Change};
  (HasFailed ? After[AfterCount++ % Window] : Before[BeforeCount++ % Window]) =
      Next;
}

uint32_t originOfCountedObject(const void *Inside) {
  for (unsigned I = std::min(AfterCount.load(), Window); I-- > 0;)
    if (uintptr_t Start = ~After[I].NotObject;
        reinterpret_cast<uintptr_t>(Inside) - Start <
        findBlock(reinterpret_cast<void *>(Start)).size())
      return After[I].Allocation;
  return 0;
}

void recordCountChanges(uint32_t Allocation) {
  Context &Origin = contextById(Allocation);
  if (!Origin.HasCounts || !hasInjected())
    return;
  auto Record = [&](const CountChange &Each, bool IsAfter) {
    if (Each.Allocation == Allocation)
      appendRecord(protocol::CountFacts{Origin.Hash, Each.NotObject,
                                        Each.Change, IsAfter},
                   placeOf(contextById(Each.Where)));
  };
  unsigned End = std::min(AfterCount.load(), Window);
  // Zero means that not even the changes before the failure are recorded.
  unsigned Done = Origin.CountsRecorded.exchange(End + 1);
  for (unsigned I = 0; !Done && I < Window; ++I)
    Record(Before[(BeforeCount + I) % Window], false);
  for (unsigned I = Done ? Done - 1 : 0; I < End; ++I)
    Record(After[I], true);
}

} // namespace __ot
