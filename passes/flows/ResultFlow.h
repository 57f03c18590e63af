#ifndef OVERTHROW_PASSES_FLOWS_RESULTFLOW_H
#define OVERTHROW_PASSES_FLOWS_RESULTFLOW_H

#include "support/LLVM.h"

#include <cstdint>

namespace overthrow {

class ReloadFinder;

/// Which of Returned, Checked, Reported and Dropped hold for \p Call.
uint16_t followResult(const llvm::CallBase &Call, const ReloadFinder &Memory);

} // namespace overthrow

#endif
