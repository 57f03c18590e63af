// Confines a copy through syscall user dispatch, which turns each of its system
// calls into a signal. It takes microseconds to set up, where a seccomp filter
// takes hundreds.
#include "platform/Copying.h"

#include "platform/linux/CopyCalls.h"
#include "platform/linux/CopyFiles.h"
#include "platform/linux/PrivateSignal.h"
#include "support/Errno.h"

#include <csignal>
#include <sys/syscall.h>

namespace __ot {

using protocol::Obstacle;

bool detail::IsCopy;
volatile char detail::CallsAreChecked;

Confinement CopyRules;

void stopCopy(Obstacle Why) {
  *CopyRules.Stopped = Why;
  for (;;)
    syscall(SYS_exit_group, 1);
}

void requireWaitingOriginal() {
  if (detail::IsDetached)
    stopCopy(Obstacle::NeedsOwnPass);
}

#if defined(__x86_64__)

// The one place from which the kernel takes a system call unchecked. Its bytes
// are those by which the runtime knows the start of a signal handler.
extern "C" OT_HIDDEN void __ot_return_from_signal();
__asm__(".pushsection .text\n"
        "nop\n"
        "__ot_return_from_signal: movq $15, %rax\n"
        "syscall\n"
        "ud2\n"
        ".popsection");

namespace {

void onSystemCall(int, siginfo_t *Info, void *Erased) {
  ConfinementBypass Bypass;
  ErrnoSaver SavedErrno;
  auto &Context = *static_cast<ucontext_t *>(Erased);
  greg_t *Saved = Context.uc_mcontext.gregs;
  constexpr int FromDispatch = 2;
  if (Info->si_code != FromDispatch)
    stopCopy(Obstacle::OtherCall);
  // Another handler's return has to be made with that handler's stack.
  if (Info->si_syscall == SYS_rt_sigreturn) {
    Saved[REG_RIP] = reinterpret_cast<greg_t>(__ot_return_from_signal);
    return;
  }
  Request Call{Info->si_syscall,
               {Saved[REG_RDI], Saved[REG_RSI], Saved[REG_RDX], Saved[REG_R10],
                Saved[REG_R8], Saved[REG_R9]}};
  Saved[REG_RAX] = serveCall(Call, Context);
}

bool checkSystemCalls() {
  // Every signal waits for the handler's return, so that one which the copy
  // sends itself arrives in the program's own frame.
  KernelAction Action{onSystemCall, SA_SIGINFO | SA_ONSTACK | HasRestorer,
                      __ot_return_from_signal, ~uint64_t{0}};
  constexpr long CodeSize = 10;
  // The headers of a system with glibc 2.28 lack these, though its kernel may
  // be new.
  constexpr long SetSyscallUserDispatch = 59, DispatchOn = 1;
  return syscall(SYS_rt_sigaction, SIGSYS, &Action, nullptr,
                 sizeof Action.Mask) == 0 &&
         syscall(SYS_prctl, SetSyscallUserDispatch, DispatchOn,
                 __ot_return_from_signal, CodeSize,
                 &detail::CallsAreChecked) == 0;
}

} // namespace

#else

static bool checkSystemCalls() { return false; }

#endif

void confineCopy(const Confinement &Rules) {
  CopyRules = Rules;
  detail::IsCopy = true;
  if (!checkSystemCalls())
    stopCopy(Obstacle::Unsupported);
  detail::CallsAreChecked = 1;
}

} // namespace __ot
