#ifndef OVERTHROW_PASSES_INTERCEPT_POINTERCALLS_H
#define OVERTHROW_PASSES_INTERCEPT_POINTERCALLS_H

#include "support/LLVM.h"

namespace overthrow {

class Sites;

/// If the indirect call \p Call could reach an allocator, turns it into
/// `fp == malloc ? __ot_malloc(args, site) : fp(args)`. Addresses are never
/// replaced, so the program's own comparisons with them still hold.
void guardPointerCall(llvm::CallBase &Call, Sites &ModuleSites);

} // namespace overthrow

#endif
