// Finds the places at which one of the program's functions learns that it has
// no room left.
#ifndef OVERTHROW_PASSES_ALLOCATORS_POOLS_H
#define OVERTHROW_PASSES_ALLOCATORS_POOLS_H

#include "support/LLVM.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace llvm {
class BranchInst;
} // namespace llvm

namespace overthrow {

struct PoolSummary {
  /// Whether some path succeeds without having allocated.
  bool HasQuickPath = true;
  /// Whether one does even if every room test says that there is none.
  bool HasUntestedPath = true;
  /// Whether it has room tests or free lists, itself or in its helpers.
  bool TestsRoom = false;
  bool ReturnsNull = false, Throws = false;
};

struct Pool : PoolSummary {
  /// Each with the number of the successor for when there is no room.
  llvm::SmallVector<std::pair<llvm::BranchInst *, unsigned>, 2> RoomTests;
  llvm::SmallVector<llvm::LoadInst *, 2> FreeLists;
  /// Those of its callees that test for room.
  llvm::SmallVector<llvm::Function *, 2> Helpers;
};

class PoolFinder {
public:
  /// Looks at a copy of the function.
  PoolSummary summarize(llvm::Function &F);
  /// Moves the function's variables into registers to look at it.
  Pool analyze(llvm::Function &F);
  PoolSummary ofCall(const llvm::CallBase &Call);

private:
  llvm::DenseMap<const llvm::Function *, PoolSummary> Known;
  unsigned Depth = 0;
};

} // namespace overthrow

#endif
