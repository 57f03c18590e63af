#ifndef OT_PLATFORM_PROCESS_H
#define OT_PLATFORM_PROCESS_H

#include "platform/Memory.h"
#include "support/FunctionRef.h"

namespace __ot {

/// The loader allocates before there is one.
bool hasEnvironment();
char **environment();
/// The program's name comes first.
void visitArguments(FunctionRef<void(const char *)> Visit);
/// The first argv and environ, in which programs sometimes keep blocks.
Range initialArguments();
uint64_t drawEntropy();

/// Runs the handler after those that are already registered have all run, if
/// called while they run.
void runAtExit(void (*Handler)(int Status));
/// Whether the function at this address is atexit or one of its kin.
bool registersExitHandler(uintptr_t Function);
/// Whether exit is running because main returned, as opposed to being called.
bool isExitFromStartupCode();

} // namespace __ot

#endif
