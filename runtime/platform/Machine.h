// What the unwinder has to know of the processor.
#ifndef OT_PLATFORM_MACHINE_H
#define OT_PLATFORM_MACHINE_H

#include <cstdint>

namespace __ot {

#ifdef _WIN32
constexpr bool IsWindows = true;
#else
constexpr bool IsWindows = false;
#endif

/// Registers by their DWARF numbers.
#if defined(__x86_64__)
constexpr unsigned FramePointerRegister = 6;
constexpr unsigned StackPointerRegister = 7;
/// What a call instruction pushes.
constexpr unsigned ReturnAddressSize = 8;
/// How far below its frame record a function saves its caller's registers.
constexpr unsigned SavedRegistersSize = IsWindows ? 56 : 40;
#elif defined(__aarch64__)
constexpr unsigned FramePointerRegister = 29;
constexpr unsigned StackPointerRegister = 31;
constexpr unsigned ReturnAddressSize = 0;
constexpr unsigned SavedRegistersSize = 0;
#else
#error "Overthrow's runtime does not support this processor"
#endif

/// A saved return address may carry a signature above its 48 bits.
constexpr uintptr_t withoutSignature(uintptr_t Pc) {
  return ReturnAddressSize ? Pc : Pc << 16 >> 16;
}

/// A place in a running function.
struct Frame {
  /// One past a byte of the instruction, as a return address is.
  uintptr_t Pc;
  uintptr_t Sp;
  uintptr_t Fp;
};

} // namespace __ot

// OT_FRAME_RECORD is where the function has saved its caller's frame pointer.
#ifdef _WIN32
// NOLINTNEXTLINE(readability-identifier-naming): the compiler's name
extern "C" void *_AddressOfReturnAddress();
#define OT_FRAME_RECORD                                                        \
  (static_cast<uintptr_t *>(_AddressOfReturnAddress()) - 1)
#define OT_STACK_AT_ENTRY (OT_FRAME_RECORD + 2)
#else
#define OT_FRAME_RECORD (static_cast<uintptr_t *>(__builtin_frame_address(0)))
// On AArch64, clang's __builtin_dwarf_cfa gives the frame pointer instead.
#if defined(__aarch64__) && __has_builtin(__builtin_sponentry)
#define OT_STACK_AT_ENTRY __builtin_sponentry()
#else
#define OT_STACK_AT_ENTRY __builtin_dwarf_cfa()
#endif
#endif

/// After __builtin_unwind_init: where the callers' registers and frames begin.
#define OT_LIVE_STACK                                                          \
  (reinterpret_cast<uintptr_t>(OT_FRAME_RECORD) - ::__ot::SavedRegistersSize)

/// The frame of the current function's caller.
#define OT_CALLER                                                              \
  (::__ot::Frame{reinterpret_cast<uintptr_t>(__builtin_return_address(0)),     \
                 reinterpret_cast<uintptr_t>(OT_STACK_AT_ENTRY),               \
                 *OT_FRAME_RECORD})

#endif
