// Tells exceptions and abort as the signals that they would be elsewhere. A
// process that they end has the status that a shell gives for that signal.
#include "platform/Signals.h"

#include "overthrow/internal/exception_codes.h"
#include "platform/Memory.h"
#include "platform/windows/OtherThreads.h"
#include "platform/windows/Regions.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <csignal>
#include <cstdlib>
#include <utility>

namespace __ot {

static void (*TheObserver)(const SignalContext &);
static LPTOP_LEVEL_EXCEPTION_FILTER EarlierFilter;
static void (*EarlierAbortHandler)(int);
static __thread CONTEXT *Rescue;
static __thread const char *Uncaught;

SignalContext describeRegisters(const CONTEXT &Registers) {
  SignalContext Signal{};
  Signal.Where = {Registers.Rip + 1, Registers.Rsp, Registers.Rbp};
  copySafely(&Signal.LeafReturn, Registers.Rsp, sizeof Signal.LeafReturn);
  memcpy(Signal.Registers,
         reinterpret_cast<const char *>(&Registers) + offsetof(CONTEXT, Rax),
         offsetof(CONTEXT, FltSave) - offsetof(CONTEXT, Rax));
  Signal.FirstArgument = Registers.Rcx;
  return Signal;
}

/// Zero for what programs raise themselves.
static int signalFor(DWORD Code) {
  const protocol::KnownException *Known = protocol::findException(Code);
  return Known && Known->Signal != protocol::Abort ? Known->Signal : 0;
}

/// Null unless it is a C++ exception of Microsoft's ABI.
static const char *thrownType(const EXCEPTION_RECORD &What) {
  constexpr DWORD CxxException = 0xe06d7363;
  if (What.ExceptionCode != CxxException || What.NumberParameters < 4 ||
      !What.ExceptionInformation[2])
    return nullptr;
  uintptr_t At = What.ExceptionInformation[2];
  // Offsets in the image lead on to the types that it can be caught as, to the
  // first of those, and to that one's descriptor.
  for (size_t Member : {3, 1, 1})
    At = What.ExceptionInformation[3] +
         reinterpret_cast<const uint32_t *>(At)[Member];
  return reinterpret_cast<const char *>(At + 2 * sizeof(void *));
}

static void endBy(int Signal) {
  TerminateProcess(GetCurrentProcess(), 128 + Signal);
}

/// Comes before any handler of the program's.
static LONG WINAPI onException(EXCEPTION_POINTERS *Raised) {
  const EXCEPTION_RECORD &What = *Raised->ExceptionRecord;
  int Number = signalFor(What.ExceptionCode);
  if (!Number)
    return EXCEPTION_CONTINUE_SEARCH;
  if (Rescue) {
    *Raised->ContextRecord = *Rescue;
    return EXCEPTION_CONTINUE_EXECUTION;
  }
  ErrnoSaver SavedErrno;
  SignalContext Signal = describeRegisters(*Raised->ContextRecord);
  Signal.Number = Number;
  Signal.Address =
      What.NumberParameters > 1 ? What.ExceptionInformation[1] : UINTPTR_MAX;
  Signal.IsFault = Signal.Address != UINTPTR_MAX;
  Signal.IsWildAddress = Number == protocol::BadAccess && !Signal.IsFault;
  Signal.MayBeHandled = true;
  TheObserver(Signal);
  return EXCEPTION_CONTINUE_SEARCH;
}

/// The system would start a debugger, or show a dialog.
static LONG WINAPI onUnhandled(EXCEPTION_POINTERS *Raised) {
  // A filter of the program's may lead back here.
  static __thread bool IsAsking;
  Uncaught = thrownType(*Raised->ExceptionRecord);
  // MinGW's lets a C++ exception go on to std::terminate.
  if (EarlierFilter && !std::exchange(IsAsking, true)) {
    LONG Answer = EarlierFilter(Raised);
    IsAsking = false;
    if (Answer == EXCEPTION_CONTINUE_EXECUTION)
      return Answer;
  }
  SignalContext Signal = describeRegisters(*Raised->ContextRecord);
  if (!(Signal.Number = signalFor(Raised->ExceptionRecord->ExceptionCode))) {
    Signal.Number = protocol::Abort;
    Signal.Exception = Raised->ExceptionRecord->ExceptionCode;
    TheObserver(Signal);
  }
  endBy(Signal.Number);
  return EXCEPTION_CONTINUE_SEARCH;
}

static void onAbort(int Number) {
  SignalContext Signal{};
  Signal.Number = protocol::Abort;
  Signal.Where = OT_CALLER;
  Signal.Uncaught = Uncaught;
  if (EarlierAbortHandler != SIG_IGN)
    Signal.Handler = reinterpret_cast<uintptr_t>(EarlierAbortHandler);
  TheObserver(Signal);
  if (Signal.Handler)
    EarlierAbortHandler(Number);
  endBy(protocol::Abort);
}

void reclaimFatalSignals() {
  ErrnoSaver SavedErrno;
  if (auto Old = SetUnhandledExceptionFilter(onUnhandled); Old != onUnhandled)
    EarlierFilter = Old;
  if (auto Old = signal(SIGABRT, onAbort); Old != onAbort)
    EarlierAbortHandler = Old;
}

void observeFatalSignals(void (*Observer)(const SignalContext &)) {
  TheObserver = Observer;
  AddVectoredExceptionHandler(TRUE, onException);
  // Microsoft's library aborts there, but Wine's would only exit.
  if (auto *Set =
          exported<void(void (*)())>(cLibrary(), "_set_purecall_handler"))
    Set([] { abort(); });
  reclaimFatalSignals();
}

void giveThreadSignalStack() {
  // As a thread starts, Wine wipes all of its stack but the last 60 KB.
  constexpr ULONG Room = 52 << 10;
  rememberOwnStack();
  ErrnoSaver SavedErrno;
  auto *Here = static_cast<char *>(__builtin_frame_address(0));
  auto *Bottom = static_cast<char *>(
      PageRun(reinterpret_cast<uintptr_t>(Here)).AllocationBase);
  if (Here - Bottom < 4 * ptrdiff_t{Room})
    return;
  ULONG Before = Room;
  SetThreadStackGuarantee(&Before);
  // Wine commits the whole stack, and so sees no overflow before its last page.
  // Where stacks grow, the page is not there yet and this fails.
  VirtualProtect(Bottom + Room, 1, PAGE_READWRITE | PAGE_GUARD, &Before);
}

bool isInSignalHandler(Frame From) {
  auto Dispatcher = reinterpret_cast<uintptr_t>(
      fromNtdll<void()>("KiUserExceptionDispatcher"));
  constexpr uintptr_t DispatcherSize = 256;
  for (unsigned Depth = 0; Depth < 1024 && stepOut(From); ++Depth)
    if (From.Pc - Dispatcher < DispatcherSize ||
        functionStart(From.Pc - 1) == reinterpret_cast<uintptr_t>(&onAbort))
      return true;
  return false;
}

void runCatchingFaults(FunctionRef<void()> Work) {
  CONTEXT Here;
  volatile bool HasBegun = false;
  RtlCaptureContext(&Here);
  if (!HasBegun) {
    HasBegun = true;
    Rescue = &Here;
    Work();
  }
  Rescue = nullptr;
}

} // namespace __ot
