#include "stack/Unwinder.h"

#include "platform/Modules.h"
#include "platform/ReturnTraps.h"
#include "stack/Contexts.h"
#include "stack/FrameRules.h"

#include <algorithm>

namespace __ot {

Cache<32768> detail::RuleCache;

constexpr unsigned MaxRules = 2048;
constexpr unsigned Probes = 4;
constexpr FrameRule UsualRule{FrameRule::FramePointer, 16, -16, -8};

// Rules are only appended, so racing threads at worst store one twice. Number
// 0 ends a stack, and number 1 is the usual rule.
static FrameRule Rules[MaxRules];
static std::atomic<bool> RuleReady[MaxRules];
static std::atomic<unsigned> AddedRules;

static unsigned numberOf(const FrameRule &Rule) {
  if (Rule.From == FrameRule::Unknown || !Rule.SavedPc)
    return 0;
  if (Rule == UsualRule)
    return detail::FramePointerRule;
  unsigned Count = std::min(2 + AddedRules.load(), MaxRules);
  for (unsigned Number = 2; Number < Count; ++Number)
    if (RuleReady[Number] && Rules[Number] == Rule)
      return Number;
  unsigned Number = Count < MaxRules ? 2 + AddedRules++ : MaxRules;
  if (Number >= MaxRules)
    return 0;
  Rules[Number] = Rule;
  RuleReady[Number] = true;
  return Number;
}

static FunctionEntry lookUp(uintptr_t Instruction) {
  const Module *Owner = findModule(Instruction);
  if (!Owner) {
    noticeModuleChanges();
    Owner = findModule(Instruction);
  }
  return Owner ? readUnwindTables(Owner->UnwindIndex, Instruction)
               : FunctionEntry{};
}

static unsigned ruleNumber(uintptr_t Pc) {
  using namespace detail;
  std::atomic<uint64_t> *Slot = nullptr;
  for (unsigned Probe = 0; Probe < Probes; ++Probe) {
    Slot = &RuleCache.slot(Pc + Probe);
    uint64_t Cached = Slot->load(std::memory_order_acquire);
    if (Cached >> 16 == Pc)
      return Cached & 0xffff;
    if (!Cached)
      break;
  }
  unsigned Number = numberOf(lookUp(Pc - 1).Rule);
  Slot->store(Pc << 16 | Number, std::memory_order_release);
  RuleCache.noteInsertion();
  return Number;
}

Frame detail::stepByRule(uintptr_t Pc, uintptr_t Sp, uintptr_t Fp) {
  if (uintptr_t Original = trappedAddress(Pc))
    return {Original, Sp, Fp};
  unsigned Number = ruleNumber(Pc);
  if (!Number)
    return {};
  const FrameRule &Rule =
      Number == FramePointerRule ? UsualRule : Rules[Number];
  uintptr_t Top =
      (Rule.From == FrameRule::FramePointer ? Fp : Sp) + Rule.Distance;
  if (Top <= Sp)
    return {};
  auto Load = [&](int32_t Place) {
    return *reinterpret_cast<const uintptr_t *>(Top + Place);
  };
  return {withoutSignature(Load(Rule.SavedPc)), Top,
          Rule.SavedFp ? Load(Rule.SavedFp) : Fp};
}

bool leavesReturnInRegister(Frame &At) {
  FrameRule Rule = lookUp(At.Pc - 1).Rule;
  if (ReturnAddressSize || Rule.From != FrameRule::StackPointer || Rule.SavedPc)
    return false;
  At.Sp += Rule.Distance;
  return true;
}

unsigned captureStack(Frame From, uintptr_t *Stack, unsigned Room) {
  unsigned Depth = 0;
  do
    if (!trappedAddress(From.Pc))
      Stack[Depth++] = From.Pc;
  while (Depth < Room && stepOut(From));
  return Depth;
}

uintptr_t functionStart(uintptr_t Instruction) {
  return lookUp(Instruction).Start;
}

void forgetFrameRules() { detail::RuleCache.clear(); }

} // namespace __ot
