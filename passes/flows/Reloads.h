#ifndef OVERTHROW_PASSES_FLOWS_RELOADS_H
#define OVERTHROW_PASSES_FLOWS_RELOADS_H

#include "support/LLVM.h"

#include "llvm/ADT/DenseMap.h"

#include <cstdint>

namespace overthrow {

/// Finds the loads that read what a store wrote. Two accesses are to the same
/// place if their addresses are spelled alike, as a programmer's check is.
class ReloadFinder {
public:
  using LoadList = llvm::SmallVector<const llvm::LoadInst *, 2>;

  explicit ReloadFinder(const llvm::Function &F);

  /// The loads that \p Store reaches before its place, or a variable in its
  /// address, is assigned again. Each block costs one of \p Budget; if that
  /// runs out, any load of the place may be among them.
  LoadList find(const llvm::StoreInst &Store, unsigned &Budget) const;

private:
  /// A hash of an address's spelling.
  using Place = uint64_t;

  /// Adds the loads of the first of \p Places in \p Block, from \p After on if
  /// that is given. Returns whether none of \p Places is assigned there.
  bool scan(const llvm::BasicBlock &Block, const llvm::Instruction *After,
            llvm::ArrayRef<Place> Places, LoadList &Found) const;

  using PlaceInBlock = std::pair<Place, const llvm::BasicBlock *>;

  llvm::DenseMap<Place, LoadList> Loads;
  llvm::DenseMap<PlaceInBlock, llvm::SmallVector<const llvm::Instruction *, 2>>
      Accesses;
};

} // namespace overthrow

#endif
