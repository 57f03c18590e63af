#ifndef OT_PLATFORM_PROCESS_H
#define OT_PLATFORM_PROCESS_H

#include "platform/Memory.h"

namespace __ot {

/// The loader allocates before there is one.
bool hasEnvironment();
/// Of the arguments after the program's name.
uint64_t hashArguments();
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
