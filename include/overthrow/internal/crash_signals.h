#ifndef OVERTHROW_INTERNAL_CRASH_SIGNALS_H
#define OVERTHROW_INTERNAL_CRASH_SIGNALS_H

#include <csignal>

namespace __ot::protocol {

/// The signals that mean a crash on a POSIX system.
inline constexpr int CrashSignals[] = {SIGSEGV, SIGBUS,  SIGILL, SIGFPE,
                                       SIGABRT, SIGTRAP, SIGSYS};

} // namespace __ot::protocol

#endif
