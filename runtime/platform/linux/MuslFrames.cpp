#include "platform/linux/Musl.h"

#include "platform/Memory.h"
#include "platform/Modules.h"
#include "stack/Unwinder.h"

#include <csignal>
#include <cstdlib>

#if !defined(__GLIBC__) && defined(__x86_64__)

// NOLINTNEXTLINE(readability-identifier-naming): the C library's name
extern "C" OT_EXPORT void __assert_fail(const char *, const char *, int,
                                        const char *);

namespace __ot {

template <typename T> static T peek(uintptr_t Address) {
  T Value;
  return copySafely(&Value, Address, sizeof Value) ? Value : T{};
}

/// What an instruction names by the offset in its last four bytes.
static uintptr_t operandBefore(uintptr_t End) {
  return End + peek<int32_t>(End - 4);
}

/// The function that was called, if a call by name ends at `Return`, or zero.
static uintptr_t calleeBefore(uintptr_t Return) {
  constexpr uint8_t Call = 0xe8;
  constexpr uint16_t CallThroughTable = 0x15ff, JumpThroughTable = 0x25ff;
  constexpr uint32_t BranchTarget = 0xfa1e0ff3;
  if (peek<uint16_t>(Return - 6) == CallThroughTable)
    return peek<uintptr_t>(operandBefore(Return));
  if (peek<uint8_t>(Return - 5) != Call)
    return 0;
  uintptr_t Callee = operandBefore(Return);
  uintptr_t Stub = Callee + (peek<uint32_t>(Callee) == BranchTarget ? 4 : 0);
  return peek<uint16_t>(Stub) == JumpThroughTable
             ? peek<uintptr_t>(operandBefore(Stub + 6))
             : Callee;
}

static bool aborts(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&abort) ||
         Function == reinterpret_cast<uintptr_t>(&__assert_fail);
}

/// musl's stack buffers hold stale return addresses. From one
/// of those, a walk goes astray before it comes to the code that starts
/// threads.
static bool leadsToStart(Frame From) {
  volatile bool Arrived = false;
  runCatchingFaults([&] {
    constexpr unsigned Enough = 64;
    uintptr_t Stack[Enough];
    unsigned Depth = captureStack(From, Stack, Enough);
    Arrived = Depth > 1 && findModule(Stack[Depth - 1]) &&
              isModuleCode(Stack[Depth - 1]) &&
              (Depth == Enough || !functionStart(Stack[Depth - 1] - 1));
  });
  return Arrived;
}

void skipFramesOfMusl(SignalContext &Signal) {
  Frame &At = Signal.Where;
  if (!findModule(At.Pc) || functionStart(At.Pc - 1))
    return;
  constexpr uintptr_t DeepestFrames = 16 << 10, LargestStack = 256 << 20;
  for (uintptr_t Slot = At.Sp; Slot < At.Sp + DeepestFrames; Slot += 8) {
    auto Return = peek<uintptr_t>(Slot);
    if (!findModule(Return) || !functionStart(Return - 1))
      continue;
    uintptr_t Callee = calleeBefore(Return);
    if (!findModule(Callee) || functionStart(Callee))
      continue;
    if (Signal.Number == SIGABRT && !aborts(Callee))
      continue;
    // musl may have put the frame pointer to other use, having saved it in
    // any of its frames.
    for (uintptr_t Below = 0; Below <= Slot - At.Sp; Below += 8) {
      uintptr_t Fp = Below ? peek<uintptr_t>(Slot - Below) : At.Fp;
      if ((!Below || Fp - Slot < LargestStack) &&
          leadsToStart({Return, Slot + 8, Fp})) {
        At = {aborts(Callee) ? Callee + 1 : At.Pc, Slot, Fp};
        Signal.LeafReturn = Return;
        return;
      }
    }
  }
}

} // namespace __ot

#else

void __ot::skipFramesOfMusl(SignalContext &) {}

#endif
