#ifndef OVERTHROW_PASSES_SUPPORT_STRINGS_H
#define OVERTHROW_PASSES_SUPPORT_STRINGS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Constant;
class Module;
} // namespace llvm

namespace overthrow {

/// The address of a new constant that holds \p Text and a NUL.
llvm::Constant *emitString(llvm::Module &M, llvm::StringRef Text,
                           llvm::StringRef Name, llvm::StringRef Section = "");

} // namespace overthrow

#endif
