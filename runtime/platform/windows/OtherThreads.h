// Holds the threads of the process still, to look at their registers.
#ifndef OT_PLATFORM_WINDOWS_OTHERTHREADS_H
#define OT_PLATFORM_WINDOWS_OTHERTHREADS_H

#include "platform/Signals.h"
#include "platform/windows/Win32.h"
#include "support/Compiler.h"

namespace __ot {

/// The runtime's own thread, which answers probes.
extern OT_HIDDEN DWORD PollingThread;

/// Leaves out the calling thread and the runtime's. A handle lasts for its
/// visit.
void visitOtherThreads(FunctionRef<void(HANDLE)> Visit);
/// If it returns true, the caller has to resume the thread.
bool suspend(HANDLE Thread, CONTEXT &Registers);

SignalContext describeRegisters(const CONTEXT &Registers);

} // namespace __ot

#endif
