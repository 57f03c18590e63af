#include "platform/linux/CopyCalls.h"

#include "platform/linux/CopyFiles.h"
#include "platform/linux/IdleThreads.h"
#include "platform/linux/StandIns.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <initializer_list>
#include <linux/futex.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#if defined(__x86_64__)

namespace __ot {

using protocol::Obstacle;

namespace {

/// The sandbox may keep a removed file under a hidden name in its folder.
bool MayHaveRemoved;

long openFile(const Request &Call, long Folder, unsigned PathIndex) {
  struct stat Status;
  bool Exists = syscall(SYS_newfstatat, Folder, Call.Arguments[PathIndex],
                        &Status, 0L) == 0;
  if (Exists && !isStateless(Status) && !isOnDisk(Status))
    stopCopy(Obstacle::Writes);
  if ((!Exists || isOnDisk(Status)) &&
      (Call.Number == SYS_creat || (Call.Arguments[PathIndex + 1] &
                                    (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC))))
    requireWaitingOriginal();
  return markPrivate(Call.perform(), true);
}

long readStatus(const Request &Call, unsigned StatusIndex) {
  long Result = Call.perform();
  if (!Result)
    restoreIdentity(*Call.pointer<struct stat>(StatusIndex));
  return Result;
}

/// The original keeps its locks, so one that is in the way may be its own.
long lockFile(Request Call) {
  requireWaitingOriginal();
  makePrivate(Call.Arguments[0], /*IsNeeded=*/true);
  long &Command = Call.Arguments[1];
  // To the sandbox, it is still a lock that waits.
  if (Call.Number == SYS_flock && !(Command & LOCK_NB))
    Call.Arguments[2] = protocol::UnwatchedCall;
  Command = Call.Number == SYS_flock ? Command | LOCK_NB
            : Command == F_SETLKW    ? F_SETLK
                                     : Command;
  long Result = Call.perform();
  if (Result == -EAGAIN || Result == -EACCES ||
      (Call.Number == SYS_fcntl && Command == F_GETLK && !Result &&
       Call.pointer<struct flock>(2)->l_type != F_UNLCK))
    stopCopy(Obstacle::OtherCall);
  return Result;
}

long writeOutput(const Request &Call, const iovec *Pieces, size_t Count) {
  struct stat Status;
  if (syscall(SYS_fstat, Call.Arguments[0], &Status) != 0 ||
      isStateless(Status) || isOnDisk(Status)) {
    makePrivate(Call.Arguments[0], /*IsNeeded=*/true);
    return Call.perform();
  }
  int Stream = Status.st_ino == CopyRules.StreamFiles[1];
  if (!S_ISFIFO(Status.st_mode) ||
      Status.st_ino != CopyRules.StreamFiles[Stream])
    stopCopy(Obstacle::Writes);
  long Total = 0;
  for (const iovec *Piece = Pieces; Piece != Pieces + Count;
       Total += Piece++->iov_len)
    if (!CopyRules.Capture(Stream, static_cast<char *>(Piece->iov_base),
                           Piece->iov_len))
      stopCopy(Obstacle::MuchOutput);
  return Total;
}

/// The return from this handler sets the mask, so the change is made there.
long changeMask(const Request &Call, ucontext_t &Context) {
  auto &Mask = reinterpret_cast<uint64_t &>(Context.uc_sigmask);
  uint64_t Old = Mask;
  if (const auto *NewMask = Call.pointer<uint64_t>(1))
    Mask = Call.Arguments[0] == SIG_BLOCK     ? Old | *NewMask
           : Call.Arguments[0] == SIG_UNBLOCK ? Old & ~*NewMask
                                              : *NewMask;
  Mask &= ~(uint64_t{1} << (SIGSYS - 1));
  if (auto *Result = Call.pointer<uint64_t>(2))
    *Result = Old;
  return 0;
}

/// The copy goes by the original's id, and may signal only itself.
long signalSelf(const Request &Call, unsigned SignalIndex) {
  for (unsigned I = 0; I < SignalIndex; ++I)
    if (static_cast<pid_t>(Call.Arguments[I]) != CopyRules.OriginalPid)
      stopCopy(Obstacle::OtherCall);
  return Request{SYS_kill, {syscall(SYS_getpid), Call.Arguments[SignalIndex]}}
      .perform();
}

bool isHarmless(const Request &Call) {
  const long *A = Call.Arguments;
  switch (Call.Number) {

  case SYS_mprotect:
    return !(A[2] & PROT_WRITE) || !detail::HasSharedPages;
  case SYS_madvise:
    return A[2] != MADV_REMOVE;
  case SYS_futex:
    // With one thread, a wait is a hang, which a fresh process has to show.
    return (A[1] & FUTEX_CMD_MASK) == FUTEX_WAKE && (A[1] & FUTEX_PRIVATE_FLAG);

  case SYS_ioctl:
    return A[1] == TCGETS || A[1] == TIOCGWINSZ;

  case SYS_prlimit64:
    return !A[0];
#define OT_HARMLESS(Name) case SYS_##Name:
#include "overthrow/internal/syscalls.def"
    return true;
  default:
    return false;
  }
}

bool needsAbsentThread(const Request &Call) {
  const long *A = Call.Arguments;
  return std::any_of(
      absentThreads().begin(), absentThreads().end(),
      [&](const IdleThread &Each) {
        // The process would live on in it, or it might take the signal.
        return Call.Number == SYS_exit || Call.Number == SYS_kill ||
               (Call.Number == SYS_futex &&
                (!isHarmless(Call) ||
                 ~Each.NotAwaited == static_cast<uintptr_t>(A[0])));
      });
}

long serve(const Request &Call, ucontext_t &Context) {
  const long *A = Call.Arguments;
  if (needsAbsentThread(Call))
    stopCopy(Obstacle::Threads);
  switch (Call.Number) {
  case SYS_mmap:
    if ((A[3] & MAP_SHARED) && !(A[3] & MAP_ANONYMOUS))
      makePrivate(A[4], /*IsNeeded=*/true);
    return Call.perform();
  case SYS_getdents64:
    if (MayHaveRemoved)
      stopCopy(Obstacle::Writes);
    [[fallthrough]];
  case SYS_read:
  case SYS_readv:

  case SYS_pwrite64:
  case SYS_lseek:
    makePrivate(A[0], Call.Number != SYS_lseek);
    return Call.perform();
  case SYS_dup:
  case SYS_dup2:
  case SYS_dup3: {
    bool IsPrivate = makePrivate(A[0], /*IsNeeded=*/false);
    return markPrivate(Call.perform(), IsPrivate);
  }
  case SYS_fstat:
    return readStatus(Call, 1);
  case SYS_newfstatat:
    return readStatus(Call, 2);
  case SYS_flock:
    return lockFile(Call);
  case SYS_fcntl:
    if (A[1] == F_SETLK || A[1] == F_SETLKW || A[1] == F_GETLK)
      return lockFile(Call);
    if (A[1] != F_GETFD && A[1] != F_SETFD && A[1] != F_GETFL)
      stopCopy(Obstacle::OtherCall);
    return Call.perform();
  case SYS_creat:
    return openFile(Call, AT_FDCWD, 0);
#define OT_OPENS(Name, Form, Argument)                                         \
  case SYS_##Name:                                                             \
    return openFile(Call, (Argument) ? A[0] : AT_FDCWD, Argument);
#include "overthrow/internal/syscalls.def"
#define OT_FILE(Name, Effect, Form, Argument, Flags) case SYS_##Name:
#include "overthrow/internal/syscalls.def"
    requireWaitingOriginal();
    for (long Removes :
         {SYS_unlink, SYS_unlinkat, SYS_rename, SYS_renameat, SYS_renameat2})
      MayHaveRemoved |= Call.Number == Removes;
    if (Call.Number == SYS_ftruncate || Call.Number == SYS_fallocate)
      makePrivate(A[0], /*IsNeeded=*/true);
    return Call.perform();
  case SYS_write: {
    iovec Whole{Call.pointer<void>(1), static_cast<size_t>(A[2])};
    return writeOutput(Call, &Whole, 1);
  }
  case SYS_writev:
    return writeOutput(Call, Call.pointer<iovec>(1),
                       static_cast<unsigned>(A[2]));
  case SYS_rt_sigprocmask:
    return changeMask(Call, Context);
  // Test frameworks set these up, and the checks of system calls need their
  // own.
  case SYS_rt_sigaction:
    if (A[0] == SIGSYS)
      return Request{Call.Number, {A[0], 0, A[2], A[3]}}.perform();
    return Call.perform();
  case SYS_sigaltstack:
    if (auto *Old = Call.pointer<stack_t>(1))
      *Old = Context.uc_stack;
    return 0;
  case SYS_getpid:
  case SYS_gettid:
    return CopyRules.OriginalPid;
  case SYS_kill:
  case SYS_tkill:
    return signalSelf(Call, 1);
  case SYS_tgkill:
    return signalSelf(Call, 2);
  default:
    if (!isHarmless(Call))
      stopCopy(Obstacle::OtherCall);
    return Call.perform();
  }
}

/// The path of a call that only looks at a file, or null.
const char *pathLookedAt(const Request &Call) {
  switch (Call.Number) {
  case SYS_open:
  case SYS_stat:
  case SYS_lstat:
  case SYS_access:
  case SYS_readlink:
  case SYS_chdir:
    return Call.pointer<char>(0);
  case SYS_openat:
  case SYS_newfstatat:
  case SYS_statx:
  case SYS_faccessat:
  case SYS_readlinkat:
    return Call.pointer<char>(1);
  default:
    return nullptr;
  }
}

/// As in /proc/PID/fd. The kernel has shown that the path can be read.
bool namesOriginal(const Request &Call) {
  const char *Path = pathLookedAt(Call);
  if (!Path)
    return false;
  char Pid[16];
  int Length = snprintf(Pid, sizeof Pid, "%d", CopyRules.OriginalPid);
  for (const char *At = Path; (At = strstr(At, Pid)); ++At)
    if ((At == Path || At[-1] == '/') && (!At[Length] || At[Length] == '/'))
      return true;
  return false;
}

} // namespace

long serveCall(const Request &Call, ucontext_t &Context) {
  long Result = serve(Call, Context);
  if (detail::IsDetached && Result != -EFAULT && namesOriginal(Call))
    stopCopy(Obstacle::NeedsOwnPass);
  return Result;
}

} // namespace __ot

#endif
