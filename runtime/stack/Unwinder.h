// Walks stacks by the unwind tables. Each return address's rule is looked up
// once and cached, so a walk costs little more than following frame pointers.
// Thread-safe. A miss may take the loader's lock: hold none of the runtime's.
#ifndef OT_STACK_UNWINDER_H
#define OT_STACK_UNWINDER_H

#include "platform/Machine.h"
#include "support/Cache.h"

#include <atomic>

namespace __ot {

namespace detail {

constexpr uint64_t FramePointerRule = 1;
/// Each word is a return address, with its rule's number in the low 16 bits.
extern OT_HIDDEN Cache<32768> RuleCache;

/// The result's Pc is 0 at the end of the stack.
Frame stepByRule(uintptr_t Pc, uintptr_t Sp, uintptr_t Fp);

} // namespace detail

/// Moves to the caller, or returns false.
OT_INLINE bool stepOut(Frame &At) {
  using namespace detail;
  uint64_t Cached = RuleCache.slot(At.Pc).load(std::memory_order_relaxed);
  if (OT_LIKELY(Cached == (At.Pc << 16 | FramePointerRule))) {
    const auto *Saved = reinterpret_cast<const uintptr_t *>(At.Fp);
    At = {withoutSignature(Saved[1]), At.Fp + 16, Saved[0]};
    return true;
  }
  Frame Caller = stepByRule(At.Pc, At.Sp, At.Fp);
  At = {Caller.Pc, Caller.Sp, Caller.Fp};
  return At.Pc != 0;
}

/// Whether an interrupted function's return address is still in its register.
/// If so, `At` gets the caller's stack pointer.
bool leavesReturnInRegister(Frame &At);

/// Stores return addresses, innermost first, and gives their number.
unsigned captureStack(Frame From, uintptr_t *Stack, unsigned Room);
/// Zero if unknown. Not cached.
uintptr_t functionStart(uintptr_t Instruction);
/// For when a module has gone, as another may take its addresses.
void forgetFrameRules();

} // namespace __ot

#endif
