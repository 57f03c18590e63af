#ifndef OT_PLATFORM_PROCESS_H
#define OT_PLATFORM_PROCESS_H

#include "platform/Memory.h"
#include "support/FunctionRef.h"

namespace __ot {

/// The loader allocates before there is one.
bool hasEnvironment();
char **environment();
/// From the variable or, without it, from what else is inherited. Null if there
/// is none, and in a program that has more rights than its caller.
const char *channelPath();
/// The program's name comes first.
void visitArguments(FunctionRef<void(const char *)> Visit);
/// The first argv and environ, in which programs sometimes keep blocks.
Range initialArguments();
uint64_t drawEntropy();

/// Whether the process is the first of its session, and its parent's id.
bool leadsSession();
int parentId();
/// As pthread_atfork.
void watchForks(void (*Before)(), void (*InParent)(), void (*InChild)());

/// Runs the handler after those that are already registered have all run, if
/// called while they run.
void runAtExit(void (*Handler)(int Status));
/// Whether the function at this address is atexit or one of its kin.
bool registersExitHandler(uintptr_t Function);
/// Whether exit is running because main returned, as opposed to being called.
bool isExitFromStartupCode();

} // namespace __ot

#endif
