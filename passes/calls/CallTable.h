#ifndef OVERTHROW_PASSES_CALLS_CALLTABLE_H
#define OVERTHROW_PASSES_CALLS_CALLTABLE_H

// The pass's view of calls.def.

#include "overthrow/calls.h"
#include "support/Compat.h"
#include "support/LLVM.h"

#include "llvm/IR/Module.h"

#include <cstdint>

namespace overthrow {

using __ot::CallId;

enum class CallRole : std::uint8_t { Allocates, Releases, Exits };

struct InterceptedCall {
  CallId Id;
  CallRole Role;
  llvm::StringRef Symbol;
  llvm::StringRef Hook;
  llvm::FunctionType *(*HookType)(llvm::LLVMContext &);

  /// The type of the function that the hook replaces.
  llvm::FunctionType *originalType(llvm::LLVMContext &Context) const;

  /// Symbol, and then its aliases.
  llvm::SmallVector<llvm::StringRef, 2> symbols(bool OnWindows) const;

  /// The arguments whose product is the size of the returned block, if any.
  llvm::SmallVector<unsigned, 2> sizeArguments() const;

  /// Whether this is a form of operator new or delete.
  bool isOperator() const;

  /// Whether calls through function pointers are intercepted too.
  bool isCalledThroughPointers() const;
};

llvm::ArrayRef<InterceptedCall> interceptedCalls();

/// The row for \p Symbol on the target's system, or null. A mangled name may
/// have an extra leading underscore.
const InterceptedCall *findInterceptedCall(const llvm::Triple &Target,
                                           llvm::StringRef Symbol);
inline const InterceptedCall *findInterceptedCall(const llvm::Module &M,
                                                  llvm::StringRef Symbol) {
  return findInterceptedCall(llvm::Triple(M.getTargetTriple()), Symbol);
}

} // namespace overthrow

#endif
