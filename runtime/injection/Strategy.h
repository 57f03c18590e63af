// The strategy that the OVERTHROWER_* variables choose. Thread-safe.
#ifndef OT_INJECTION_STRATEGY_H
#define OT_INJECTION_STRATEGY_H

#include "core/Mutex.h"

namespace __ot {

/// Reads the variables, drawing what is unset, and restarts the count.
void startStrategy(bool PrintSettings);
void stopStrategy();

/// Whether to act as if the allocator beneath had failed.
bool realAllocatorFails();
unsigned verbosity();

void visitStrategyMutexes(MutexVisitor Visit);

} // namespace __ot

#endif
