#ifndef OVERTHROW_PASSES_BOUNDS_CHECKS_H
#define OVERTHROW_PASSES_BOUNDS_CHECKS_H

#include "bounds/Accesses.h"
#include "support/LLVM.h"

#include <vector>

namespace overthrow {

class Sites;

/// Accesses at constant offsets from one pointer, with no call between them.
/// One test, before the first, covers them all.
struct Check {
  llvm::Value *Base, *Root;
  /// From the root. For an access of variable size, both are 0.
  int64_t Begin, End;
  llvm::SmallVector<std::pair<Access, int64_t>, 2> Members;
  /// An earlier check that has looked the same base up, with no call since; or
  /// this one.
  size_t Lookup;
};

/// In an order in which each comes after its `Lookup`.
std::vector<Check> planChecks(llvm::Function &F,
                              const llvm::DominatorTree &Dominators,
                              llvm::ScalarEvolution &Ranges);

void emitChecks(llvm::ArrayRef<Check> Checks, Sites &ModuleSites);

} // namespace overthrow

#endif
