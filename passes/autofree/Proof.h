#ifndef OVERTHROW_PASSES_AUTOFREE_PROOF_H
#define OVERTHROW_PASSES_AUTOFREE_PROOF_H

#include "support/LLVM.h"

#include <cstdint>

namespace overthrow {

/// When an allocation's block is certain to be lost.
enum class Lost : std::uint8_t {
  Unproven,
  AtOnce,
  AtExits,
  /// The call is in a loop, and no iteration uses the previous one's block.
  AtExitsAndNextTurn,
};

/// Works on the front end's IR, in which every local is in memory.
Lost proveLost(const llvm::CallBase &Allocation);

} // namespace overthrow

#endif
