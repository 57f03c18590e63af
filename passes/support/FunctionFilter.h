#ifndef OVERTHROW_PASSES_SUPPORT_FUNCTIONFILTER_H
#define OVERTHROW_PASSES_SUPPORT_FUNCTIONFILTER_H

#include "support/LLVM.h"

namespace overthrow {

/// Whether the pass called \p Pass should instrument \p F. If so, marks \p F so
/// that the answer is no from then on, in this compilation or a later one.
bool claimFunction(llvm::Function &F, llvm::StringRef Pass);

/// Whether \p F is a definition of the user's, rather than of the runtime or of
/// a system header.
bool isUsersFunction(const llvm::Function &F);

/// The same, or some function of the user's has been inlined into \p F.
bool holdsUsersCode(const llvm::Function &F);

bool isCxxLibrarySymbol(llvm::StringRef Symbol);
bool isFrameworkSymbol(llvm::StringRef Symbol);

/// Makes the headers under \p Folder count as the system's.
void addSystemFolder(llvm::StringRef Folder);

/// Whether \p I belongs to a check that the front end added for a sanitizer.
bool isSanitizerCode(const llvm::Instruction &I);

} // namespace overthrow

#endif
