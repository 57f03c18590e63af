#include "platform/Process.h"

#include "core/Storage.h"
#include "overthrow/hash.h"
#include "overthrow/protocol.h"
#include "platform/Allocator.h"
#include "platform/Libc.h"
#include "platform/linux/Musl.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
// NOLINTNEXTLINE(readability-identifier-naming): glibc's name
extern "C" OT_WEAK OT_EXPORT void *__libc_stack_end;
extern "C" OT_EXPORT int __cxa_atexit(void (*)(void *), void *,
                                      void *) noexcept;
extern "C" OT_EXPORT int __cxa_thread_atexit_impl(void (*)(void *), void *,
                                                  void *) noexcept;
#endif

namespace __ot {

bool hasEnvironment() { return environ; }

char **environment() { return environ; }

const char *channelPath() {
  static char Path[40];
  rlimit Limit{};
  if (const char *Named = trustedVariable(protocol::ChannelVariable))
    return Named;
  if (getauxval(AT_SECURE) || getrlimit(RLIMIT_LOCKS, &Limit) != 0 ||
      Limit.rlim_cur >> 48 != protocol::ChannelMark)
    return nullptr;
  snprintf(Path, sizeof Path, "/proc/%u/fd/%u",
           static_cast<unsigned>(Limit.rlim_cur >> 24) & 0xffffff,
           static_cast<unsigned>(Limit.rlim_cur) & 0xffffff);
  return Path;
}

void visitArguments(FunctionRef<void(const char *)> Visit) {
  ErrnoSaver SavedErrno;
  int File = open("/proc/self/cmdline",
                  O_RDONLY | O_CLOEXEC | protocol::UnwatchedCall);
  if (File < 0)
    return;
  ScopedArray<char> Word;
  char Buffer[1024];
  for (ssize_t Size; (Size = read(File, Buffer, sizeof Buffer)) > 0;)
    for (ssize_t I = 0; I < Size && Word.push(Buffer[I]); ++I)
      if (!Buffer[I]) {
        Visit(Word.begin());
        Word.clear();
      }
  close(File);
}

Range initialArguments() {
  // The file's name is the last thing that the kernel puts on the stack.
  uintptr_t Begin = mainStackTop();
  uintptr_t End = getauxval(AT_EXECFN);
  return Begin && End > Begin ? Range{Begin, End} : Range{};
}

uint64_t drawEntropy() {
  ErrnoSaver SavedErrno;
  uint64_t Bits = 0;
  syscall(SYS_getrandom, &Bits, sizeof Bits, /*GRND_NONBLOCK*/ 1);
  timespec Now{};
  clock_gettime(CLOCK_REALTIME, &Now);
  return mixHash(Bits, Now.tv_nsec + getpid());
}

#ifdef __GLIBC__

uintptr_t mainStackTop() {
  return reinterpret_cast<uintptr_t>(&__libc_stack_end ? __libc_stack_end
                                                       : environ);
}

void runAtExit(void (*Handler)(int)) {
  on_exit([](int Status,
             void *Erased) { reinterpret_cast<void (*)(int)>(Erased)(Status); },
          reinterpret_cast<void *>(Handler));
}

bool registersExitHandler(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&__cxa_atexit) ||
         Function == reinterpret_cast<uintptr_t>(&__cxa_thread_atexit_impl) ||
         Function == reinterpret_cast<uintptr_t>(&on_exit);
}

bool isExitFromStartupCode() {
  // The entry point and two functions of libc stand above main.
  constexpr unsigned StartupFrames = 3;
  uintptr_t Stack[32];
  unsigned Depth = captureStack(OT_CALLER, Stack, 32);
  auto Exit = reinterpret_cast<uintptr_t>(&exit);
  constexpr uintptr_t LongestExit = 4096;
  for (unsigned I = 0; I + 1 < Depth; ++I)
    if (Stack[I] - Exit < LongestExit && functionStart(Stack[I] - 1) == Exit) {
      // In a static program, the C library goes through a mock of exit too.
      void *Mock = findMock(CallId::Exit, Stack[I + 1]);
      bool IsMocked = Mock && functionStart(Stack[I + 1] - 1) ==
                                  reinterpret_cast<uintptr_t>(Mock);
      return Depth - I - 1 - IsMocked <= StartupFrames;
    }
  return true;
}

#endif

} // namespace __ot
