#include "platform/Signals.h"

#include "overthrow/internal/crash_signals.h"
#include "overthrow/protocol.h"
#include "platform/Memory.h"
#include "platform/Modules.h"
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

static void (*TheObserver)(const SignalContext &);
static struct sigaction Previous[NSIG];
// A thread's first use of a thread-local variable calls malloc, so the handler
// goes by keys. The last is set once the thread has made that call.
static pthread_key_t StackKey, RescueKey, VariablesKey;
constexpr size_t StackSize = 256 << 10;

static SignalContext describe(int Number, const siginfo_t &Info,
                              const ucontext_t &Context) {
  const auto &State = Context.uc_mcontext->__ss;
  SignalContext Signal{};
  Signal.Number = Number;
  // si_code is a fault's even after raise, but the last exception is then the
  // system call.
  constexpr uint32_t SystemCall = 0x15;
  Signal.IsFault = Info.si_pid == 0 && Number != SIGABRT &&
                   Context.uc_mcontext->__es.__esr >> 26 != SystemCall;
  Signal.Address = reinterpret_cast<uintptr_t>(Info.si_addr);
  Signal.IsWildAddress = Signal.IsFault && Signal.Address >> 48;
  Signal.Where = {State.__pc + 1, State.__sp, State.__fp};
  Signal.LeafReturn = withoutSignature(State.__lr);
  std::copy_n(State.__x, 29, Signal.Registers);
  Signal.Handler = reinterpret_cast<uintptr_t>(Previous[Number].sa_handler);
  return Signal;
}

/// Inside the C library, the thread may hold malloc's lock.
static bool canUseVariables(const SignalContext &Signal) {
  const Module *Home = findModule(Signal.Where.Pc - 1);
  return pthread_getspecific(VariablesKey) || !Home ||
         Home->Role != ModuleRole::CLibrary;
}

static void onFatalSignal(int Number, siginfo_t *Info, void *Context) {
  if (void *Rescue = pthread_getspecific(RescueKey))
    siglongjmp(*static_cast<sigjmp_buf *>(Rescue), 1);
  ErrnoSaver SavedErrno;
  SignalContext Signal =
      describe(Number, *Info, *static_cast<ucontext_t *>(Context));
  if (canUseVariables(Signal))
    TheObserver(Signal);
  sigaction(Number, &Previous[Number], nullptr);
  // For a handler, a fault comes again by itself, with its details.
  if (!Signal.IsFault || !Signal.Handler)
    pthread_kill(pthread_self(), Number);
}

void reclaimFatalSignals() {
  ErrnoSaver SavedErrno;
  struct sigaction Ours = {}, Old;
  Ours.sa_sigaction = onFatalSignal;
  Ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int Number : protocol::CrashSignals)
    if (!sigaction(Number, &Ours, &Old) && Old.sa_sigaction != onFatalSignal)
      Previous[Number] = Old;
}

void observeFatalSignals(void (*Observer)(const SignalContext &)) {
  TheObserver = Observer;
  pthread_key_create(&RescueKey, nullptr);
  pthread_key_create(&VariablesKey, nullptr);
  // Signal stacks belong to their threads, and this one is ending.
  pthread_key_create(&StackKey, [](void *Start) {
    stack_t None{nullptr, StackSize, SS_DISABLE};
    if (!sigaltstack(&None, nullptr))
      unmapStorage(Start, StackSize);
  });
  reclaimFatalSignals();
}

void giveThreadSignalStack() {
  ErrnoSaver SavedErrno;
  pthread_setspecific(VariablesKey, &VariablesKey);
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

void runCatchingFaults(FunctionRef<void()> Work) {
  sigjmp_buf Here;
  pthread_setspecific(RescueKey, &Here);
  if (!sigsetjmp(Here, 0))
    Work();
  pthread_setspecific(RescueKey, nullptr);
}

} // namespace __ot
