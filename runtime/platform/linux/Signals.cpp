#include "platform/Signals.h"

#include "overthrow/internal/crash_signals.h"
#include "overthrow/protocol.h"
#include "platform/Copying.h"
#include "platform/Memory.h"
#include "platform/linux/Musl.h"
#include "platform/linux/PrivateSignal.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace __ot {

constexpr size_t SignalStackSize = 128 << 10;

static void (*TheObserver)(const SignalContext &);
static struct sigaction Previous[SIGSYS + 1];
static pthread_key_t SignalStackKey;
static __thread sigjmp_buf *Rescue;

static void readRegisters(const mcontext_t &Machine, SignalContext &Signal) {
#if defined(__x86_64__)
  Signal.Where = {static_cast<uintptr_t>(Machine.gregs[REG_RIP]) + 1,
                  static_cast<uintptr_t>(Machine.gregs[REG_RSP]),
                  static_cast<uintptr_t>(Machine.gregs[REG_RBP])};
  copySafely(&Signal.LeafReturn, Signal.Where.Sp, sizeof Signal.LeafReturn);
  std::copy_n(Machine.gregs, REG_RIP + 1, Signal.Registers);
  Signal.FirstArgument = Machine.gregs[REG_RDI];
#else
  Signal.Where = {Machine.pc + 1, Machine.sp, Machine.regs[29]};
  Signal.LeafReturn = withoutSignature(Machine.regs[30]);
  std::copy_n(Machine.regs, 31, Signal.Registers);
  Signal.FirstArgument = Machine.regs[0];
#endif
  skipFramesOfMusl(Signal);
}

static void onFatalSignal(int Number, siginfo_t *Info, void *Context) {
  if (Rescue)
    siglongjmp(*Rescue, 1);
  ConfinementBypass Bypass;
  ErrnoSaver SavedErrno;
  SignalContext Signal{};
  Signal.Number = Number;
  Signal.IsFault = Info->si_code > 0 && Info->si_code != SI_KERNEL;
  Signal.Address = reinterpret_cast<uintptr_t>(Info->si_addr);
  readRegisters(static_cast<ucontext_t *>(Context)->uc_mcontext, Signal);
  Signal.IsWildAddress = (Number == SIGSEGV || Number == SIGBUS) &&
                         Info->si_code > 0 &&
                         (!Signal.IsFault || Signal.Address >> 48);
  Signal.Handler = reinterpret_cast<uintptr_t>(Previous[Number].sa_handler);
  TheObserver(Signal);

  sigaction(Number, &Previous[Number], nullptr);
  // A fault comes again by itself, with its details, when the handler returns.
  if (Info->si_code <= 0 || Number == SIGTRAP || Number == SIGSYS)
    syscall(SYS_tgkill, getpid(), syscall(SYS_gettid), Number);
}

void observeProbes(protocol::Header &,
                   bool (*Observer)(const SignalContext &, uint64_t)) {
  static bool (*ProbeObserver)(const SignalContext &, uint64_t);
  ProbeObserver = Observer;
  handlePrivateSignal([](int, siginfo_t *Info, void *Context) {
    ErrnoSaver SavedErrno;
    ConfinementBypass Bypass;
    // It comes too late for the leak check that sent it.
    if (Info->si_code == SI_TKILL && Info->si_pid == getpid())
      return;
    SignalContext Signal{};
    readRegisters(static_cast<ucontext_t *>(Context)->uc_mcontext, Signal);
    bool IsHeldCall = Info->si_code == SI_QUEUE;
    // Going on would show the program an interrupted call, and its end is near.
    if (!ProbeObserver(Signal, IsHeldCall ? Info->si_value.sival_int : 0))
      for (;;)
        syscall(SYS_ppoll, nullptr, 0L, nullptr, nullptr, 0L);
  });
}

void runCatchingFaults(FunctionRef<void()> Work) {
  sigjmp_buf Here;
  Rescue = &Here;
  if (sigsetjmp(Here, 0) == 0)
    Work();
  Rescue = nullptr;
}

static void releaseSignalStack(void *Start) {
  stack_t Current{};
  if (sigaltstack(nullptr, &Current) == 0 && Current.ss_sp == Start) {
    Current.ss_flags = SS_DISABLE;
    sigaltstack(&Current, nullptr);
  }
  unmapStorage(Start, SignalStackSize);
}

void observeFatalSignals(void (*Observer)(const SignalContext &)) {
  ErrnoSaver SavedErrno;
  TheObserver = Observer;
  pthread_key_create(&SignalStackKey, releaseSignalStack);
  reclaimFatalSignals();
}

void reclaimFatalSignals() {
  ErrnoSaver SavedErrno;
  struct sigaction Action = {};
  Action.sa_sigaction = onFatalSignal;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int Number : protocol::CrashSignals) {
    struct sigaction Old = {};
    // A copy's system calls are checked through that one.
    if (!(isCopy() && Number == SIGSYS) &&
        sigaction(Number, &Action, &Old) == 0 &&
        Old.sa_sigaction != onFatalSignal)
      Previous[Number] = Old;
  }
}

bool isInSignalHandler(Frame From) {
  // Every handler returns to the same few instructions, which end a walk.
#if defined(__x86_64__)
  constexpr uint64_t ReturnFromSignal = 0x0f0000000fc0c748;
#else
  constexpr uint64_t ReturnFromSignal = 0xd4000001d2801168;
#endif
  uintptr_t Last = From.Pc;
  for (unsigned Depth = 0; Depth < 1024 && stepOut(From); ++Depth)
    Last = From.Pc;
  uint64_t Code = 0;
  return copySafely(&Code, Last, sizeof Code) && Code == ReturnFromSignal;
}

void giveThreadSignalStack() {
  ErrnoSaver SavedErrno;
  stack_t Stack{};
  if (sigaltstack(nullptr, &Stack) != 0 || !(Stack.ss_flags & SS_DISABLE))
    return;
  Stack = {};
  Stack.ss_sp = mapStorage(SignalStackSize);
  Stack.ss_size = SignalStackSize;
  if (Stack.ss_sp && sigaltstack(&Stack, nullptr) == 0)
    pthread_setspecific(SignalStackKey, Stack.ss_sp);
}

} // namespace __ot
