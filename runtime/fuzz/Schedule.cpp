#include "fuzz/Schedule.h"

#include "overthrow/hash.h"

#include <algorithm>

namespace __ot {
namespace {

struct Group {
  uint32_t ContextId, Size;
};

constexpr uint32_t MaxGroups = 1024, MaxAllocations = 1 << 18;

/// In the order of their first allocations. The last takes all that come late.
Group Groups[MaxGroups];
uint16_t GroupOf[MaxAllocations];
uint32_t GroupCount, AllocationCount;

uint32_t numberOf(uint32_t Index, uint32_t Occurrence) {
  uint32_t Number = 0;
  for (uint32_t Seen = 0; Seen <= Occurrence; ++Number)
    Seen += GroupOf[Number] == Index;
  return Number;
}

} // namespace

void clearSchedule() { GroupCount = AllocationCount = 0; }

void addToSchedule(uint32_t ContextId) {
  if (AllocationCount == MaxAllocations)
    return;
  Group *Found = std::find_if(Groups, Groups + GroupCount, [&](Group Each) {
    return Each.ContextId == ContextId;
  });
  if (Found == Groups + MaxGroups)
    --Found;
  else if (Found == Groups + GroupCount)
    Groups[GroupCount++] = {ContextId, 0};
  ++Found->Size;
  GroupOf[AllocationCount++] = Found - Groups;
}

void visitSchedule(uint64_t Seed, unsigned Budget,
                   FunctionRef<void(uint32_t)> Visit) {
  uint32_t Left = std::min(Budget, AllocationCount);
  for (uint32_t Round = 0; Left; ++Round)
    for (uint32_t Turn = 0; Turn < GroupCount && Left; ++Turn) {
      uint32_t Index = (Seed % GroupCount + Turn) % GroupCount;
      uint32_t Size = Groups[Index].Size;
      if (Round >= Size)
        continue;
      --Left;
      Visit(numberOf(Index, (mixHash(Seed, Index) % Size + Round) % Size));
    }
}

} // namespace __ot
