#include "platform/Threads.h"

#include "core/State.h"
#include "core/Storage.h"
#include "platform/Modules.h"
#include "platform/linux/Emulation.h"
#include "platform/linux/IdleThreads.h"
#include "platform/linux/Lookup.h"
#include "platform/linux/Musl.h"
#include "platform/linux/PrivateSignal.h"
#include "support/Errno.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

// A static program has no look-up. backstop/linux/Static.cpp defines this.
// NOLINTNEXTLINE(readability-identifier-naming): the linker's name
extern "C" OT_WEAK OT_EXPORT const uint32_t *const __ot_thread_record_size;

namespace __ot {

void yieldProcessor(bool Sleep) {
  ErrnoSaver SavedErrno;
  timespec Pause{0, 50000};
  if (Sleep)
    syscall(SYS_nanosleep, &Pause, nullptr);
  else
    sched_yield();
}

// Enough for thread-specific data, where libc does not tell the size.
static uint32_t DescriptorSize = IsMusl ? 200 : 1776;
/// musl keeps that data past the descriptor, at the end of a thread's stack.
constexpr uintptr_t StackPastDescriptor = IsMusl ? 1536 : 0;

void lookUpThreadLayout() {
  if (&__ot_thread_record_size && __ot_thread_record_size)
    DescriptorSize = *__ot_thread_record_size;
  else if (void *Told = lookUpSymbol(RTLD_DEFAULT, "_thread_db_sizeof_pthread"))
    DescriptorSize = *static_cast<uint32_t *>(Told);
}

long threadId() { return syscall(SYS_gettid); }

bool startsThreads(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&pthread_create);
}

uintptr_t threadDescriptor() { return pthread_self(); }

Range threadStorage(uintptr_t Descriptor) {
  static Range Offsets;
  if (!Offsets.End) {
    uintptr_t Own = threadDescriptor();
    Range All{Own, Own + DescriptorSize};
    constexpr uintptr_t Nearby = 1 << 20;
    // Blocks of modules that were loaded later lie on the heap instead.
    visitThreadLocalData([&](Range Data, const Module &) {
      if (Data.End + Nearby > All.Begin && Data.Begin < All.End + Nearby)
        All = {std::min(All.Begin, Data.Begin), std::max(All.End, Data.End)};
    });
    Offsets = {All.Begin - Own, All.End - Own};
  }
  return {Descriptor + Offsets.Begin, Descriptor + Offsets.End};
}

uintptr_t stackTop() {
  auto Here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  // Only the first thread's record lies apart from its stack. A child of fork
  // has the first id, but perhaps not the first stack.
  bool IsFirst = syscall(SYS_gettid) == getpid();
  constexpr uintptr_t LargestStack = 256 << 20;
  if (IsFirst && threadDescriptor() - Here > LargestStack)
    return mainStackTop();
  return threadDescriptor() + StackPastDescriptor;
}

namespace {

enum Answer : int { Waiting, Stopped, TryLater };

std::atomic<int> Reply;
/// Zero, or a number of each stop's own, so that a thread which wakes late is
/// not held by the next.
std::atomic<int> StaysStopped;
StoppedThread Latest;

/// In a system call, the vector registers and the signal's frame hold only
/// stale pointers, such as that to a pool's last job.
void dropStaleRoots(const ucontext_t &Context, StoppedThread &Thread) {
#ifdef __x86_64__
  const auto &Saved = Context.uc_mcontext.gregs;
  constexpr uintptr_t RedZone = 128;
  uintptr_t Sp = Saved[REG_RSP], Pc = Saved[REG_RIP];
  // The instruction leaves the address after it in this register.
  bool IsInCall = static_cast<uintptr_t>(Saved[REG_RCX]) - Pc <= 2;
#else
  const auto &Saved = Context.uc_mcontext.regs;
  constexpr uintptr_t RedZone = 0;
  constexpr uint32_t SupervisorCall = 0xd4000001;
  uintptr_t Sp = Context.uc_mcontext.sp;
  uint32_t Next = 0;
  bool IsInCall = copySafely(&Next, Context.uc_mcontext.pc, sizeof Next) &&
                  Next == SupervisorCall;
#endif
  auto Begin = reinterpret_cast<uintptr_t>(&Saved);
  if (IsInCall) {
    Thread.StackPointer = Sp - RedZone;
    Thread.Registers = {Begin, Begin + sizeof Saved};
  }
}

void stopHere(int, siginfo_t *Info, void *Context) {
  int ThisStop = StaysStopped;
  if (!ThisStop || Info->si_code == SI_QUEUE)
    return;
  if (ThisThread.InRuntime) {
    Reply = TryLater;
    return;
  }
  ErrnoSaver SavedErrno;
  Latest = {reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), stackTop(),
            threadDescriptor()};
  dropStaleRoots(*static_cast<ucontext_t *>(Context), Latest);
  Reply = Stopped;
  while (StaysStopped == ThisStop)
    syscall(SYS_futex, &StaysStopped, FUTEX_WAIT_PRIVATE, ThisStop, nullptr);
}

/// A main thread that has ended stays listed, and takes no signal.
bool hasEnded(int Thread) {
  char Text[128];
  snprintf(Text, sizeof Text, "/proc/self/task/%d/stat", Thread);
  int File = open(Text, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return true;
  ssize_t Size = read(File, Text, sizeof Text - 1);
  close(File);
  Text[std::max<ssize_t>(Size, 0)] = '\0';
  const char *NameEnd = strrchr(Text, ')');
  return !NameEnd || NameEnd[2] == 'Z' || NameEnd[2] == 'X';
}

bool stopThread(int Thread, Array<StoppedThread> &Threads) {
  constexpr unsigned MaxTries = 30000;
  Reply = TryLater;
  for (unsigned Tries = 0; Tries < MaxTries; ++Tries) {
    if (Reply == Stopped)
      return Threads.push(Latest);
    if (Reply == TryLater) {
      Reply = Waiting;
      if (!sendPrivateSignal(Thread))
        return true;
    }
    if (Tries % 16 == 15 && hasEnded(Thread))
      return true;
    yieldProcessor(/*Sleep=*/Tries > 4);
  }
  return false;
}

} // namespace

bool visitOtherThreads(FunctionRef<void(int)> Visit) {
  int Folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (Folder < 0)
    return false;
  long Own = syscall(SYS_gettid);
  // qemu starts a thread for itself before the program can start any.
  unsigned Place = 0, EmulatorsPlace = isEmulated() ? 2 : 0;
  alignas(dirent) char Buffer[2048];
  for (long Size;
       (Size = syscall(SYS_getdents64, Folder, Buffer, sizeof Buffer)) > 0;)
    for (long At = 0; At < Size;) {
      auto *Entry = reinterpret_cast<dirent *>(Buffer + At);
      At += Entry->d_reclen;
      long Thread = strtol(Entry->d_name, nullptr, 10);
      if (Thread > 0 && ++Place != EmulatorsPlace && Thread != Own)
        Visit(Thread);
    }
  close(Folder);
  return true;
}

bool whileOthersAreStopped(
    FunctionRef<void(const StoppedThread *, size_t)> Work) {
  ErrnoSaver SavedErrno;
  ScopedArray<StoppedThread> Threads;
  if (isSingleThreaded()) {
    Work(nullptr, 0);
    return true;
  }
  ScopedArray<int> Asked;
  static std::atomic<int> Stops;
  // Another thread may be at it, and has to be able to stop this one.
  bool WasInRuntime = std::exchange(ThisThread.InRuntime, false);
  for (int None = 0, Own = ++Stops;
       !StaysStopped.compare_exchange_strong(None, Own); None = 0)
    yieldProcessor(/*Sleep=*/true);
  ThisThread.InRuntime = WasInRuntime;
  KernelAction Before{};
  bool Succeeded = handlePrivateSignal(stopHere, &Before);
  // A thread may start another before it is stopped itself.
  for (size_t Before = SIZE_MAX; Succeeded && Before != Asked.size();) {
    Before = Asked.size();
    bool Listed = visitOtherThreads([&](int Thread) {
      if (Succeeded && !std::count(Asked.begin(), Asked.end(), Thread))
        Succeeded = Asked.push(Thread) && stopThread(Thread, Threads);
    });
    Succeeded = Succeeded && Listed;
  }
  for (const IdleThread &Each : absentThreads())
    Succeeded &=
        Threads.push({Each.Stack.Begin, Each.Stack.End, threadDescriptor()});
  if (Succeeded)
    Work(Threads.begin(), Threads.size());
  if (Before.Handler)
    handlePrivateSignal(Before.Handler);
  StaysStopped = 0;
  syscall(SYS_futex, &StaysStopped, FUTEX_WAKE_PRIVATE, INT_MAX);
  return Succeeded;
}

} // namespace __ot
