#include "platform/windows/OtherThreads.h"

#include "core/State.h"
#include "core/Storage.h"
#include "platform/windows/Regions.h"

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name
extern "C" ULONG _tls_index;

namespace __ot {

DWORD PollingThread;

void visitOtherThreads(FunctionRef<void(HANDLE)> Visit) {
  auto *GetNext =
      fromNtdll<LONG(HANDLE, HANDLE, ACCESS_MASK, ULONG, ULONG, HANDLE *)>(
          "NtGetNextThread");
  constexpr ACCESS_MASK Access = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT |
                                 THREAD_QUERY_INFORMATION | SYNCHRONIZE;
  HANDLE Last = nullptr;
  for (HANDLE Next;
       GetNext(GetCurrentProcess(), Last, Access, 0, 0, &Next) == 0;
       Last = Next) {
    if (Last)
      CloseHandle(Last);
    if (DWORD Id = GetThreadId(Next);
        Id != GetCurrentThreadId() && Id != PollingThread &&
        WaitForSingleObject(Next, 0) == WAIT_TIMEOUT)
      Visit(Next);
  }
  if (Last)
    CloseHandle(Last);
}

bool suspend(HANDLE Thread, CONTEXT &Registers) {
  if (SuspendThread(Thread) == DWORD(-1))
    return false;
  // This waits until the thread has really stopped.
  Registers.ContextFlags = CONTEXT_FULL;
  if (GetThreadContext(Thread, &Registers))
    return true;
  ResumeThread(Thread);
  return false;
}

namespace {

struct HeldThread {
  CONTEXT Registers;
  HANDLE Handle;
  DWORD Id;
  /// The system's record of it.
  NT_TIB *Block;
};

NT_TIB *blockOf(HANDLE Thread) {
  struct {
    LONG Status;
    NT_TIB *Block;
    void *Rest[4];
  } Facts{};
  fromNtdll<LONG(HANDLE, int, void *, ULONG, ULONG *)>(
      "NtQueryInformationThread")(Thread, 0, &Facts, sizeof Facts, nullptr);
  return Facts.Block;
}

/// Null before the thread has started, and once it is ending.
const char *variablesOf(const void *Block) {
  constexpr size_t Place = 11;
  auto *All = static_cast<const char *const *const *>(Block)[Place];
  return All ? All[_tls_index] : nullptr;
}

bool isInRuntime(const NT_TIB *Block) {
  const char *Theirs = variablesOf(Block);
  return Theirs && Theirs[reinterpret_cast<char *>(&ThisThread.InRuntime) -
                          variablesOf(NtCurrentTeb())];
}

/// Returns false if the thread lives on and would not stop.
bool stopOutsideRuntime(HANDLE Thread, Array<HeldThread> &Held) {
  constexpr unsigned MaxTries = 2000;
  for (unsigned Try = 0; Try < MaxTries; ++Try, Sleep(Try > 10)) {
    HeldThread Next{{}, nullptr, GetThreadId(Thread), blockOf(Thread)};
    if (WaitForSingleObject(Thread, 0) != WAIT_TIMEOUT)
      return true;
    if (!Next.Block || !suspend(Thread, Next.Registers))
      continue;
    if (!isInRuntime(Next.Block) &&
        DuplicateHandle(GetCurrentProcess(), Thread, GetCurrentProcess(),
                        &Next.Handle, 0, FALSE, DUPLICATE_SAME_ACCESS) &&
        Held.push(Next))
      return true;
    ResumeThread(Thread);
  }
  return false;
}

bool stopAll(Array<HeldThread> &Held) {
  bool Stopped = true;
  // A thread may start another before it is stopped.
  for (size_t Before = SIZE_MAX; Stopped && Before != Held.size();) {
    Before = Held.size();
    visitOtherThreads([&](HANDLE Thread) {
      DWORD Id = GetThreadId(Thread);
      if (std::none_of(Held.begin(), Held.end(),
                       [&](const HeldThread &Each) { return Each.Id == Id; }))
        Stopped = Stopped && stopOutsideRuntime(Thread, Held);
    });
  }
  return Stopped;
}

} // namespace

bool whileOthersAreStopped(
    FunctionRef<void(const StoppedThread *, size_t)> Work) {
  ScopedArray<HeldThread> Held;
  ScopedArray<StoppedThread> Stopped;
  bool Succeeded =
      copyWindowData() && listHeaps() && noteStack(stackTop()) && stopAll(Held);
  for (HeldThread &Each : Held) {
    auto Top = reinterpret_cast<uintptr_t>(Each.Block->StackBase),
         Saved = reinterpret_cast<uintptr_t>(&Each.Registers);
    Succeeded = Succeeded && noteStack(Top) &&
                Stopped.push({Each.Registers.Rsp,
                              Top,
                              reinterpret_cast<uintptr_t>(Each.Block),
                              {Saved, Saved + sizeof Each.Registers}});
  }
  if (Succeeded)
    Work(Stopped.begin(), Stopped.size());
  for (HeldThread &Each : Held) {
    ResumeThread(Each.Handle);
    CloseHandle(Each.Handle);
  }
  return Succeeded;
}

} // namespace __ot
