#include "platform/linux/PrivateSignal.h"

#include "overthrow/protocol.h"

#include <cstdint>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

constexpr int PrivateSignal = protocol::ProbeSignal;

bool handlePrivateSignal(void (*Handler)(int, siginfo_t *, void *),
                         KernelAction *Before) {
  KernelAction Action{};
  // sigaction refuses this signal, and the kernel may need libc's code for
  // returning from a handler. The crash handler's action names that code.
  if (syscall(SYS_rt_sigaction, SIGSYS, nullptr, &Action, sizeof Action.Mask))
    return false;

  Action.Handler = Handler;
  Action.Flags = (Action.Flags & HasRestorer) | SA_SIGINFO | SA_RESTART;
  // A copy's return from the handler goes through SIGSYS.
  Action.Mask = ~(uint64_t{1} << (SIGSYS - 1) | uint64_t{1} << (SIGSEGV - 1) |
                  uint64_t{1} << (SIGBUS - 1));
  return syscall(SYS_rt_sigaction, PrivateSignal, &Action, Before,
                 sizeof Action.Mask) == 0;
}

bool sendPrivateSignal(int Thread) {
  return syscall(SYS_tgkill, getpid(), Thread, PrivateSignal) == 0;
}

} // namespace __ot
