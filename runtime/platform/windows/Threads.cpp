#include "platform/Threads.h"

#include "platform/Copying.h"
#include "platform/Handles.h"
#include "platform/windows/Win32.h"

namespace __ot {

void yieldProcessor(bool Sleeps) { Sleep(Sleeps); }

long threadId() { return GetCurrentThreadId(); }

bool threadLives(long Id) {
  HANDLE Thread = OpenThread(SYNCHRONIZE, FALSE, Id);
  bool Lives = Thread && WaitForSingleObject(Thread, 0) == WAIT_TIMEOUT;
  if (Thread)
    CloseHandle(Thread);
  return Lives;
}

bool startsThreads(uintptr_t) { return false; }
// Asking winpthreads would link it into every program.
uintptr_t ownThreadHandle() { return 0; }

void ThreadEndHandler::arm() {
  if (DWORD Made; !Key && (Made = FlsAlloc(Run)) != FLS_OUT_OF_INDEXES)
    if (uintptr_t None = 0; !Key.compare_exchange_strong(None, Made + 1))
      FlsFree(Made);
  if (Key)
    FlsSetValue(Key - 1, this);
}

void lookUpThreadLayout() {}
uintptr_t threadDescriptor() {
  return reinterpret_cast<uintptr_t>(NtCurrentTeb());
}

// The rest of its storage lies in the system's heap.
Range threadStorage(uintptr_t Descriptor) {
  constexpr size_t Slots = 0x1480,
                   Size = TLS_MINIMUM_AVAILABLE * sizeof(void *);
  return {Descriptor + Slots, Descriptor + Slots + Size};
}

uintptr_t stackTop() {
  return reinterpret_cast<uintptr_t>(
      reinterpret_cast<NT_TIB *>(NtCurrentTeb())->StackBase);
}

// No signal interrupts a thread.
SignalBlocker::SignalBlocker() = default;
SignalBlocker::~SignalBlocker() { Before = 0; }

} // namespace __ot
