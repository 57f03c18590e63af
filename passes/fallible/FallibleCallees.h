#ifndef OVERTHROW_PASSES_FALLIBLE_FALLIBLECALLEES_H
#define OVERTHROW_PASSES_FALLIBLE_FALLIBLECALLEES_H

#include "calls/FallibleTable.h"
#include "support/LLVM.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <optional>

namespace overthrow {

class NamedFunctions;

/// Picks the calls that `__ot_intercept` is asked about.
class FallibleCallees {
public:
  explicit FallibleCallees(const NamedFunctions &Named) : Named(Named) {}

  /// Warns, once for each, of named functions that cannot be made to fail.
  std::optional<FallibleCall> identify(llvm::CallBase &Call);

private:
  const NamedFunctions &Named;
  llvm::SmallPtrSet<const llvm::GlobalValue *, 4> Warned;
};

} // namespace overthrow

#endif
