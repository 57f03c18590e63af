#include "platform/ReturnTraps.h"

#ifdef __x86_64__

#include "platform/Memory.h"

#include <cstdlib>
#include <initializer_list>
#include <unwind.h>

// A program in which nothing throws need have none of these.
#pragma weak _Unwind_GetIP
#pragma weak _Unwind_SetGR
#pragma weak _Unwind_SetIP
#pragma weak _Unwind_Resume_or_Rethrow
extern "C" OT_WEAK OT_EXPORT void *__cxa_begin_catch(void *) noexcept;
extern "C" OT_WEAK OT_EXPORT void terminateProgram() __asm__("_ZSt9terminatev");

// To an unwinder, a trap is a frame whose personality catches everything. Both
// ways in push a word in the return address's place, which the handler fills
// in, so the rest looks like a call from the original frame.
extern "C" OT_HIDDEN const char __ot_trap_call[], __ot_trap_test[],
    __ot_trap_landing[];
__asm__(".pushsection .text\n"
        ".type __ot_traps, @function\n"
        "__ot_traps: .cfi_startproc\n"
        ".cfi_personality 0x1b, __ot_trap_personality\n"
        ".cfi_undefined %rip\n"
        "nop\n"
        "__ot_trap_call: pushq $0\n"
        "jmp 1f\n"
        "__ot_trap_test: pushq $1\n"
        "jmp 1f\n"
        "__ot_trap_landing: pushq %rdx\n"
        "jmp 1f\n"
        ".cfi_endproc\n"
        "1: .cfi_startproc\n"
        "pushq %rbp\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset %rbp, -16\n"
        "movq %rsp, %rbp\n"
        ".cfi_def_cfa_register %rbp\n"
        ".irp reg, rbx, r12, r13, r14, r15, rax, rdx, rcx\n"
        "pushq %\\reg\n"
        ".endr\n"
        "movq %rsp, %rdi\n"
        "subq $512, %rsp\n"
        "fxsave (%rsp)\n"
        "call __ot_on_trap\n"
        "fxrstor (%rsp)\n"
        "addq $512, %rsp\n"
        ".irp reg, rcx, rdx, rax\n"
        "popq %\\reg\n"
        ".endr\n"
        "leave\n"
        ".cfi_def_cfa %rsp, 8\n"
        "ret\n"
        ".cfi_endproc\n"
        ".size __ot_traps, . - __ot_traps\n"
        ".popsection");

namespace __ot {
namespace {

struct SavedRegisters {
  uintptr_t Rcx, Rdx, Rax;
  uintptr_t OfCaller[6];
  /// The trap's number, with ThrewBit.
  uintptr_t ReturnAddress;
};

constexpr uintptr_t ThrewBit = 2;

__thread struct {
  uintptr_t *Slot;
  uintptr_t Original;
  void (*Handler)(const TrapEvent &);
} Traps[2];

uintptr_t addressOf(Trap Which) {
  return reinterpret_cast<uintptr_t>(Which == Trap::Call ? __ot_trap_call
                                                         : __ot_trap_test);
}

/// The processor would refuse a return address that was changed.
bool hasShadowStack() {
  uintptr_t Pointer = 0;
  // rdsspq %rax, which does nothing without one.
  __asm__ volatile(".byte 0xf3, 0x48, 0x0f, 0x1e, 0xc8" : "+a"(Pointer));
  return Pointer;
}

} // namespace

extern "C" OT_HIDDEN __attribute__((used)) _Unwind_Reason_Code
__ot_trap_personality(int, _Unwind_Action Actions, uint64_t,
                      _Unwind_Exception *Exception, _Unwind_Context *Context) {
  if (Actions & _UA_SEARCH_PHASE)
    return _URC_HANDLER_FOUND;
  bool IsTest = _Unwind_GetIP(Context) == addressOf(Trap::Test);
  _Unwind_SetGR(Context, 0, reinterpret_cast<uintptr_t>(Exception));
  _Unwind_SetGR(Context, 1, ThrewBit | IsTest);
  _Unwind_SetIP(Context, reinterpret_cast<uintptr_t>(__ot_trap_landing));
  return _URC_INSTALL_CONTEXT;
}

extern "C" OT_HIDDEN __attribute__((used)) void
__ot_on_trap(SavedRegisters &Saved) {
  bool Threw = Saved.ReturnAddress & ThrewBit;
  auto &Own = Traps[Saved.ReturnAddress & 1];
  Saved.ReturnAddress = Own.Original;
  Own.Slot = nullptr;
  Own.Handler(
      {Threw,
       {Saved.Rax, Threw ? 0 : Saved.Rdx},
       // Only its register points to an exception in flight.
       reinterpret_cast<uintptr_t>(Threw ? &Saved.Rax : Saved.OfCaller)});
  if (!Threw)
    return;
  auto *Exception = reinterpret_cast<_Unwind_Exception *>(Saved.Rax);
  _Unwind_Resume_or_Rethrow(Exception);
  if (__cxa_begin_catch && terminateProgram) {
    __cxa_begin_catch(Exception);
    terminateProgram();
  }
  abort();
}

bool setReturnTrap(Trap Which, const Frame &Caller,
                   void (*Handler)(const TrapEvent &)) {
  auto *Slot = reinterpret_cast<uintptr_t *>(Caller.Sp) - 1;
  auto &Own = Traps[static_cast<size_t>(Which)];
  if (*Slot != Caller.Pc || hasShadowStack())
    return false;
  // The trap may be set further out already, in a frame that still lives.
  if (Own.Slot >= Slot && *Own.Slot == addressOf(Which))
    *Own.Slot = Own.Original;
  uintptr_t Original = *Slot;
  if (trappedAddress(Original))
    return false;
  Own = {Slot, Original, Handler};
  *Slot = addressOf(Which);
  return true;
}

bool isTrapSet(Trap Which) {
  uintptr_t Now = 0, *Slot = Traps[static_cast<size_t>(Which)].Slot;
  return Slot &&
         copySafely(&Now, reinterpret_cast<uintptr_t>(Slot), sizeof Now) &&
         Now == addressOf(Which);
}

uintptr_t trappedAddress(uintptr_t Pc) {
  for (Trap Each : {Trap::Call, Trap::Test})
    if (Pc == addressOf(Each))
      return Traps[static_cast<size_t>(Each)].Original;
  return 0;
}

} // namespace __ot

#else

bool __ot::setReturnTrap(Trap, const Frame &, void (*)(const TrapEvent &)) {
  return false;
}
bool __ot::isTrapSet(Trap) { return false; }
uintptr_t __ot::trappedAddress(uintptr_t) { return 0; }

#endif
