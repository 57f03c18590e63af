#ifndef OVERTHROW_PASSES_FALLIBLE_WORDS_H
#define OVERTHROW_PASSES_FALLIBLE_WORDS_H

// Arguments and results, as the words and letters of `__ot_intercept`.

#include "overthrow/runtime_abi.h"
#include "llvm/IR/IRBuilder.h"

namespace overthrow {

constexpr unsigned MaxWords = OT_MOST_ARGUMENTS;

/// The arguments of \p Call that \p SkipMask leaves, up to MaxWords of them.
llvm::SmallVector<llvm::Use *, MaxWords> hookArguments(llvm::CallBase &Call,
                                                       unsigned SkipMask);

char resultLetter(const llvm::CallBase &Call);
char argumentLetter(const llvm::Use &Argument);

llvm::Value *toWord(llvm::IRBuilder<> &Builder, const llvm::Use &Argument);

/// \p Word is a number even if \p To is a floating-point type.
llvm::Value *fromWord(llvm::IRBuilder<> &Builder, llvm::Value *Word,
                      llvm::Type *To);

} // namespace overthrow

#endif
