// Finds out whether one of the program's functions is a pool: it can serve a
// request without allocating, and yet it can run out of memory.
#ifndef OVERTHROW_PASSES_ALLOCATORS_SHORTAGES_H
#define OVERTHROW_PASSES_ALLOCATORS_SHORTAGES_H

#include "support/LLVM.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace overthrow {

struct Shortage {
  /// Whether some path returns without having allocated.
  bool HasQuickPath = false;
  bool ReturnsNull = false;
  /// Whether it lets the exception of an operator new pass.
  bool ThrowsBadAlloc = false;
  /// Where it throws, or does more than return null; and the end of the block
  /// from which it is safe to go straight there. Both may be null.
  llvm::BasicBlock *Exit = nullptr;
  llvm::Instruction *Turn = nullptr;
  /// The null pointer that the exit returns, unless it throws.
  llvm::Use *ExitsNull = nullptr;

  bool isPool() const {
    return HasQuickPath && (ReturnsNull || ThrowsBadAlloc || Exit);
  }
};

class ShortageFinder {
public:
  explicit ShortageFinder(
      llvm::function_ref<bool(const llvm::Function &)> IsAllocator)
      : IsAllocator(IsAllocator) {}

  /// Looks at a copy, so the answer names no blocks that exist.
  Shortage summarize(llvm::Function &F);
  /// Moves the function's variables into registers to look at it.
  Shortage analyze(llvm::Function &F);
  /// What a call does for its caller.
  Shortage ofCall(const llvm::CallBase &Call);

private:
  llvm::function_ref<bool(const llvm::Function &)> IsAllocator;
  llvm::DenseMap<const llvm::Function *, Shortage> Known;
  unsigned Depth = 0;
};

} // namespace overthrow

#endif
