#ifndef OVERTHROW_PASSES_SUPPORT_GLOBALS_H
#define OVERTHROW_PASSES_SUPPORT_GLOBALS_H

#include "support/LLVM.h"

namespace overthrow {

/// Puts \p Data in \p Section, where it stays though no code refers to it.
llvm::GlobalVariable *emitRetained(llvm::Module &M, llvm::Constant *Data,
                                   llvm::StringRef Name,
                                   llvm::StringRef Section);

/// The address of a new constant that holds \p Text and a NUL.
llvm::Constant *emitString(llvm::Module &M, llvm::StringRef Text,
                           llvm::StringRef Name, llvm::StringRef Section = "");

} // namespace overthrow

#endif
