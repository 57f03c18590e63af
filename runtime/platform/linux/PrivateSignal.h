// The probe signal of protocol.h, which reaches every thread. The runtime also
// sends it to itself, to stop threads at the end.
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
