// The probe signal of protocol.h, which reaches every thread. The runtime also
// sends it to itself, to stop threads at the end.
#ifndef OT_PLATFORM_LINUX_PRIVATESIGNAL_H
#define OT_PLATFORM_LINUX_PRIVATESIGNAL_H

#include "support/FunctionRef.h"

#include <csignal>
#include <cstdint>

namespace __ot {

/// What the system call takes, as opposed to the C library's function.
struct KernelAction {
  void (*Handler)(int, siginfo_t *, void *);
  unsigned long Flags;
  void (*Restorer)();
  uint64_t Mask;
};
constexpr unsigned long HasRestorer = 0x04000000;

bool handlePrivateSignal(void (*Handler)(int, siginfo_t *, void *),
                         KernelAction *Before = nullptr);
/// Returns false if the thread is gone.
bool sendPrivateSignal(int Thread);
bool visitOtherThreads(FunctionRef<void(int Thread)> Visit);

} // namespace __ot

#endif
