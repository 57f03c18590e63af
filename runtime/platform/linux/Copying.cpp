#include "platform/Copying.h"

#include "platform/Memory.h"
#include "platform/linux/Emulation.h"
#include "platform/linux/IdleThreads.h"

#include <cerrno>
#include <ctime>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace __ot {

using protocol::Obstacle;

bool detail::HasSharedPages, detail::HasUnnamedPages;

/// A store to shared memory is an outside effect with no system call to stop.
static Obstacle inspectMappings(const void *Except) {
  bool Writable = false;
  detail::HasSharedPages = detail::HasUnnamedPages = false;
  bool Listed = visitWritableMappings([&](Range Span, MappingUse Use) {
    Writable |= Use == MappingUse::Shared &&
                !Span.contains(reinterpret_cast<uintptr_t>(Except));
    detail::HasUnnamedPages |= Use == MappingUse::UnnamedForReading;
    detail::HasSharedPages |=
        Use == MappingUse::SharedForReading || detail::HasUnnamedPages;
  });
  return !Listed    ? Obstacle::Unsupported
         : Writable ? Obstacle::SharedMemory
                    : Obstacle::None;
}

/// A copy inherits neither timers nor the signals that wait.
static bool expectsSignal() {
  itimerval Alarm{};
  getitimer(ITIMER_REAL, &Alarm);
  uint64_t Pending = 0;
  syscall(SYS_rt_sigpending, &Pending, sizeof Pending);
  // The kernel numbers a process's timers from 0, and lists them only slowly.
  constexpr long FirstTimers = 4;
  for (long Timer = 0; Timer < FirstTimers; ++Timer)
    if (itimerspec Left; syscall(SYS_timer_gettime, Timer, &Left) == 0)
      return true;
  return Pending || timerisset(&Alarm.it_value);
}

Obstacle obstacleToCopying(const void *OwnShared) {
  // An emulator's own system calls cannot be told from the program's.
  if (isEmulated())
    return Obstacle::Unsupported;
  // The command's first process leads its session. Any other has a parent that
  // would react to how it ends, which a copy cannot show.
  if (getsid(0) != getpid())
    return Obstacle::NotFirstProcess;
  if (!findIdleThreads())
    return Obstacle::Threads;
  siginfo_t Child;
  if (syscall(SYS_waitid, P_ALL, 0, &Child,
              WEXITED | WNOHANG | WNOWAIT | __WALL, nullptr) == 0)
    return Obstacle::Children;
  return expectsSignal() ? Obstacle::Timer : inspectMappings(OwnShared);
}

int copyProcess() { return syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L); }

int awaitCopy(int Copy, std::atomic<int32_t> &Published) {
  siginfo_t Ended;
  while (syscall(SYS_waitid, P_PID, Copy, &Ended, WEXITED | WNOWAIT | __WALL,
                 nullptr) != 0 &&
         errno == EINTR) {
  }
  Published = 0;
  int Status = 0;
  syscall(SYS_wait4, Copy, &Status, __WALL, nullptr);
  return Status;
}

bool notifyTool(const char *Path) {
  long Pipe = syscall(SYS_openat, AT_FDCWD, Path,
                      O_WRONLY | O_CLOEXEC | protocol::UnwatchedCall);
  bool Sent = syscall(SYS_write, Pipe, "!", 1L) == 1;
  syscall(SYS_close, Pipe);
  return Sent;
}

void awaitChange(const void *Word, uint32_t From) {
  while (__atomic_load_n(static_cast<const uint32_t *>(Word),
                         __ATOMIC_ACQUIRE) == From)
    syscall(SYS_futex, Word, FUTEX_WAIT, From, nullptr);
}

SignalBlocker::SignalBlocker() {
  uint64_t All = ~uint64_t{0};
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &All, &Before, sizeof All);
}

SignalBlocker::~SignalBlocker() {
  ConfinementBypass Bypass;
  // A copy's system calls are checked through this one.
  if (isCopy())
    Before &= ~(uint64_t{1} << (SIGSYS - 1));
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &Before, nullptr, sizeof Before);
}

} // namespace __ot
