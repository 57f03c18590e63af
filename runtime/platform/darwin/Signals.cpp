#include "platform/Signals.h"

#include "platform/Memory.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/ucontext.h>

namespace __ot {

static void (*TheObserver)(const Interruption &);
static struct sigaction Previous[NSIG];
static pthread_key_t StackKey;
static __thread sigjmp_buf *Rescue;
constexpr size_t StackSize = 256 << 10;

static void onFatalSignal(int Number, siginfo_t *Info, void *Context) {
  if (Rescue)
    siglongjmp(*Rescue, 1);
  KeepErrno Keep;
  const auto &State = static_cast<ucontext_t *>(Context)->uc_mcontext->__ss;
  Interruption Signal{};
  Signal.Number = Number;
  // A signal that a process sent has its id.
  Signal.IsFault = Info->si_pid == 0 && Number != SIGABRT;
  Signal.Address = reinterpret_cast<uintptr_t>(Info->si_addr);
  Signal.IsWildAddress = Signal.IsFault && Signal.Address >> 48;
  Signal.Where = {State.__pc + 1, State.__sp, State.__fp};
  Signal.LeafReturn = withoutSignature(State.__lr);
  std::copy_n(State.__x, 29, Signal.Registers);
  Signal.HasHandler = Previous[Number].sa_handler != SIG_DFL;
  TheObserver(Signal);
  sigaction(Number, &Previous[Number], nullptr);
  if (!Signal.IsFault)
    pthread_kill(pthread_self(), Number);
}

void reclaimFatalSignals() {
  KeepErrno Keep;
  struct sigaction Ours = {}, Old;
  Ours.sa_sigaction = onFatalSignal;
  Ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int Number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS})
    if (!sigaction(Number, &Ours, &Old) && Old.sa_sigaction != onFatalSignal)
      Previous[Number] = Old;
}

void observeFatalSignals(void (*Observer)(const Interruption &)) {
  TheObserver = Observer;
  // Signal stacks belong to their threads, and this one is ending.
  pthread_key_create(&StackKey, [](void *Start) {
    stack_t None{nullptr, StackSize, SS_DISABLE};
    if (!sigaltstack(&None, nullptr))
      unmapStorage(Start, StackSize);
  });
  reclaimFatalSignals();
}

void giveThreadSignalStack() {
  KeepErrno Keep;
  if (stack_t Now; sigaltstack(nullptr, &Now) || !(Now.ss_flags & SS_DISABLE))
    return;
  if (stack_t Own{mapStorage(StackSize), StackSize, 0};
      Own.ss_sp && !sigaltstack(&Own, nullptr))
    pthread_setspecific(StackKey, Own.ss_sp);
}

bool isInSignalHandler(Frame From) {
  uintptr_t Last = From.Pc;
  while (stepOut(From))
    Last = From.Pc;
  Dl_info Found;
  return dladdr(reinterpret_cast<void *>(Last), &Found) && Found.dli_sname &&
         strcmp(Found.dli_sname, "_sigtramp") == 0;
}

void survivingFaults(FunctionRef<void()> Work) {
  sigjmp_buf Here;
  Rescue = &Here;
  if (!sigsetjmp(Here, 0))
    Work();
  Rescue = nullptr;
}

} // namespace __ot
