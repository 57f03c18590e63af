// No signal reaches a thread here, so one of the runtime's own polls for the
// tool's probes and answers for the others.
#include "core/State.h"
#include "platform/Memory.h"
#include "platform/windows/OtherThreads.h"

namespace __ot {

static protocol::Header *Shared;
static bool (*TheObserver)(const SignalContext &, uint64_t);

/// The unwind tables do not describe the end of a function.
static void leaveEpilogue(CONTEXT &Registers) {
  uint8_t Code[2] = {};
  copySafely(Code, Registers.Rip, sizeof Code);
  constexpr uint8_t HighRegister = 0x41, Pop = 0x58, Return = 0xc3;
  DWORD64 Image, Frame;
  void *Unused;
  if ((Code[Code[0] == HighRegister] & ~7) != Pop && Code[0] != Return)
    return;
  if (auto *Row = RtlLookupFunctionEntry(Registers.Rip, &Image, nullptr)) {
    RtlVirtualUnwind(UNW_FLAG_NHANDLER, Image, Registers.Rip, Row, &Registers,
                     &Unused, &Frame, nullptr);
    --Registers.Rip;
  }
}

/// The system's calls return to the instruction after a syscall or, under Wine,
/// after a call that stands for one.
static bool isWaiting(const CONTEXT &Registers) {
  constexpr uint8_t Return = 0xc3;
  uint8_t Next = 0;
  copySafely(&Next, Registers.Rip, sizeof Next);
  HMODULE System = GetModuleHandleW(L"ntdll.dll");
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

static DWORD WINAPI poll(void *) {
  ThisThread.InRuntime = true;
  // Once the probes have begun, they follow one another at once.
  for (uint32_t Served = 0;; Sleep(Served ? 0 : 20))
    if (uint32_t Asked = Shared->Probes; Asked != Served) {
      Served = Asked;
      visitOtherThreads([](HANDLE Thread) { answerFor(Thread); });
      ++Shared->ProbesServed;
    }
}

void observeProbes(protocol::Header &Channel,
                   bool (*Observer)(const SignalContext &, uint64_t)) {
  Shared = &Channel;
  TheObserver = Observer;
  if (HANDLE Thread =
          CreateThread(nullptr, 0, poll, nullptr, 0, &PollingThread)) {
    ++Shared->Pollers;
    CloseHandle(Thread);
  }
}

} // namespace __ot
