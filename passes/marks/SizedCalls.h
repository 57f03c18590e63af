#ifndef OVERTHROW_PASSES_MARKS_SIZEDCALLS_H
#define OVERTHROW_PASSES_MARKS_SIZEDCALLS_H

#include "support/LLVM.h"

namespace overthrow {

/// Appends \p F's entries for OT_SIZED_CALL_SECTION. Returns whether \p F wraps
/// a known allocator.
bool listSizedCalls(const llvm::Function &F, std::string &Entries);

} // namespace overthrow

#endif
