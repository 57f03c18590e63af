// The signal that the C library keeps for cancelling threads. Programs can
// neither block it nor handle it, so it reaches every thread.
#ifndef OT_PLATFORM_LINUX_PRIVATESIGNAL_H
#define OT_PLATFORM_LINUX_PRIVATESIGNAL_H

#include "support/FunctionRef.h"

#include <csignal>

namespace __ot {

bool handlePrivateSignal(void (*Handler)(int, siginfo_t *, void *));
/// Returns false if the thread is gone.
bool sendPrivateSignal(int Thread);
bool visitOtherThreads(FunctionRef<void(int Thread)> Visit);

} // namespace __ot

#endif
