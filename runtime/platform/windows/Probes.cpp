// No signal reaches a thread here, so one of the runtime's own polls for the
// tool's probes and answers for the others.
#include "core/State.h"
#include "platform/Memory.h"
#include "platform/Modules.h"
#include "platform/windows/OtherThreads.h"

#include <utility>

namespace __ot {

static protocol::Header *Shared;
static bool (*TheObserver)(const SignalContext &, uint64_t);
/// Looked up in advance, as a suspended thread may hold the loader's lock.
static HMODULE System;

/// The unwind tables do not describe the end of a function.
static void leaveEpilogue(CONTEXT &Registers) {
  uint8_t Code[2] = {};
  copySafely(Code, Registers.Rip, sizeof Code);
  constexpr uint8_t HighRegister = 0x41, Pop = 0x58, Return = 0xc3;
  DWORD64 Frame;
  void *Unused;
  if ((Code[Code[0] == HighRegister] & ~7) != Pop && Code[0] != Return)
    return;
  // RtlLookupFunctionEntry takes a lock too.
  const Module *Home = findModule(Registers.Rip);
  if (const pe::Function *Row =
          Home ? findFunctionRow(Home->UnwindIndex, Registers.Rip) : nullptr) {
    RUNTIME_FUNCTION Copy{Row->Begin, Row->End, Row->UnwindInfo};
    RtlVirtualUnwind(UNW_FLAG_NHANDLER, Home->Bias, Registers.Rip, &Copy,
                     &Registers, &Unused, &Frame, nullptr);
    --Registers.Rip;
  }
}

/// The system's calls return to the instruction after a syscall or, under Wine,
/// after a call that stands for one.
static bool isWaiting(const CONTEXT &Registers) {
  constexpr uint8_t Return = 0xc3;
  uint8_t Next = 0;
  copySafely(&Next, Registers.Rip, sizeof Next);
  return Next == Return && Registers.Rip - reinterpret_cast<uintptr_t>(System) <
                               headersOf(System).imageSize();
}

static void answerFor(HANDLE Thread) {
  CONTEXT Registers;
  if (!suspend(Thread, Registers))
    return;
  if (!Shared->IsSampling || !isWaiting(Registers)) {
    leaveEpilogue(Registers);
    SignalContext At = describeRegisters(Registers);
    At.Thread = GetThreadId(Thread);
    if (!TheObserver(At, 0))
      return;
  }
  ResumeThread(Thread);
}

/// A process ends with its last thread, and this one must not count. So it
/// waits on another, and returns the one to wait on next time.
static HANDLE waitBeside(HANDLE Other, DWORD Milliseconds) {
  if (Other && WaitForSingleObject(Other, Milliseconds) == WAIT_TIMEOUT)
    return Other;
  HANDLE Next = nullptr;
  bool IsLast = true;
  visitOtherThreads([&](HANDLE Thread) {
    if (std::exchange(IsLast, false))
      DuplicateHandle(GetCurrentProcess(), Thread, GetCurrentProcess(), &Next,
                      0, FALSE, DUPLICATE_SAME_ACCESS);
  });
  DWORD Status = 0;
  if (Other) {
    GetExitCodeThread(Other, &Status);
    CloseHandle(Other);
  }
  if (IsLast)
    ExitProcess(Status);
  return Next;
}

static DWORD WINAPI poll(void *First) {
  ThisThread.InRuntime = true;
  HANDLE Other = First;
  // Once the probes have begun, they follow one another at once.
  for (uint32_t Served = 0;; Other = waitBeside(Other, Served ? 0 : 20))
    if (uint32_t Asked = Shared->Probes; Asked != Served) {
      Served = Asked;
      visitOtherThreads([](HANDLE Thread) { answerFor(Thread); });
      ++Shared->ProbesServed;
    }
}

void observeProbes(protocol::Header &Channel,
                   bool (*Observer)(const SignalContext &, uint64_t)) {
  Shared = &Channel;
  System = GetModuleHandleW(L"ntdll.dll");
  TheObserver = Observer;
  HANDLE Own = OpenThread(SYNCHRONIZE | THREAD_QUERY_INFORMATION, FALSE,
                          GetCurrentThreadId());
  if (HANDLE Thread = CreateThread(nullptr, 0, poll, Own, 0, &PollingThread)) {
    ++Shared->Pollers;
    CloseHandle(Thread);
  }
}

} // namespace __ot
