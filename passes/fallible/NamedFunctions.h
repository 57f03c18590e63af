#ifndef OVERTHROW_PASSES_FALLIBLE_NAMEDFUNCTIONS_H
#define OVERTHROW_PASSES_FALLIBLE_NAMEDFUNCTIONS_H

#include "support/LLVM.h"

#include "llvm/ADT/DenseMap.h"

#include <string>

namespace overthrow {

/// The functions of a module that --ot-intercept or --ot-allocator names.
class NamedFunctions {
public:
  /// \p Wanted must outlive the object.
  NamedFunctions(llvm::Module &M, llvm::ArrayRef<std::string> Wanted,
                 llvm::StringRef Option);

  /// The name as the user wrote it, or nothing.
  llvm::StringRef nameOf(const llvm::GlobalValue &Global) const {
    return Matches.lookup(&Global);
  }

  /// Fills OT_INTERCEPT_SECTION. Returns whether that changed the module.
  bool emitList() const;

private:
  llvm::Module &M;
  llvm::SmallVector<llvm::StringRef, 4> Names;
  llvm::DenseMap<const llvm::GlobalValue *, llvm::StringRef> Matches;
};

} // namespace overthrow

#endif
