#ifndef OT_PLATFORM_THREADS_H
#define OT_PLATFORM_THREADS_H

#include "platform/Memory.h"
#include "support/Compiler.h"

#include <atomic>

// NOLINTNEXTLINE(readability-identifier-naming): glibc's name
extern "C" OT_WEAK OT_EXPORT char __libc_single_threaded;

namespace __ot {

/// May say no when the answer is yes.
OT_INLINE bool isSingleThreaded() {
  if (OT_LIKELY(&__libc_single_threaded))
    return __libc_single_threaded;
#if defined(__GLIBC__) && defined(__x86_64__)
  // Before version 2.32, only the thread's header has it.
  int HasMore;
  __asm__ volatile("movl %%fs:0x18, %0" : "=r"(HasMore));
  return !HasMore;
#else
  return false;
#endif
}

/// Lets another thread run; with `Sleep`, even one of a lower priority.
void yieldProcessor(bool Sleep);

long threadId();
/// Whether the function at this address is pthread_create.
bool startsThreads(uintptr_t Function);

/// What pthread_create would have stored for the calling thread.
uintptr_t ownThreadHandle();

/// Calls a function at the end of each thread that has armed it.
class ThreadEndHandler {
public:
  constexpr explicit ThreadEndHandler(void (*Run)(void *)) : Run(Run) {}
  void arm();

private:
  void (*Run)(void *);
  /// One more than the system's key, once there is one.
  std::atomic<uintptr_t> Key{0};
};

/// Once, at start.
void lookUpThreadLayout();
/// The C library's record of the calling thread, which never moves.
uintptr_t threadDescriptor();
/// The fixed thread-local storage and the record of any thread.
Range threadStorage(uintptr_t Descriptor);
/// An address at the top of the calling thread's stack.
uintptr_t stackTop();

struct StoppedThread {
  uintptr_t StackPointer;
  uintptr_t StackTop;
  uintptr_t Descriptor;
  /// Where its registers are saved, unless that is on the stack.
  Range Registers = {};
};

/// Stops every other thread outside the runtime, and then lets it go on. Each
/// is interrupted by a signal, so this is for the end of a process.
/// Returns false, and calls nothing, if some thread would not stop.
bool whileOthersAreStopped(
    FunctionRef<void(const StoppedThread *, size_t Count)> Work);

} // namespace __ot

#endif
