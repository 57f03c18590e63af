#ifndef OVERTHROW_PASSES_SUPPORT_SECTIONS_H
#define OVERTHROW_PASSES_SUPPORT_SECTIONS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Constant;
class GlobalVariable;
class Module;
} // namespace llvm

namespace overthrow {

/// Puts \p Data in \p Section, where it stays though no code refers to it.
llvm::GlobalVariable *emitRetained(llvm::Module &M, llvm::Constant *Data,
                                   llvm::StringRef Name,
                                   llvm::StringRef Section);

} // namespace overthrow

#endif
