// The stock triggers that look at arguments, sizes and variables.
#include "core/State.h"
#include "heap/Blocks.h"
#include "overthrow/letters.h"
#include "platform/Modules.h"
#include "triggers/Stock.h"

#include <algorithm>

namespace __ot {
namespace {

bool holdsText(uintptr_t Address, const char *Wanted) {
  for (char Letter; copySafely(&Letter, Address++, 1) && Letter == *Wanted;
       ++Wanted)
    if (!Letter)
      return true;
  return false;
}

struct Bounds {
  void read(const ot_element &Args) {
    Min = integerOr(Args, "min", integerOr(Args, "equals", INT64_MIN));
    Max = integerOr(Args, "max", integerOr(Args, "equals", INT64_MAX));
    if (Min == INT64_MIN && Max == INT64_MAX)
      refusePlan(Args, "this trigger needs <equals>, <min> or <max>");
    if (Min > Max)
      refusePlan(Args, "<min> is above <max>, so the trigger would never fire");
  }
  bool contain(int64_t Value) const { return Value >= Min && Value <= Max; }

  int64_t Min, Max;
};

struct Argument {
  void init(const ot_element &Args) {
    allowOnly(Args, {"index", "equals", "min", "max", "string"});
    Index = integerOf(required(Args, "index"), 0, MaxArguments - 1);
    if (Text = childOf(Args, "string"); !Text)
      Wanted.read(Args);
  }
  bool evaluate(const ot_call &Info) const {
    if (Index >= Info.argument_count)
      return false;
    const ot_value &Value = Info.arguments[Index];
    if (Text)
      return Value.type == 'p' && holdsText(Value.as.integer, Text->text);
    return Value.type == 'd'
               ? Value.as.real >= Wanted.Min && Value.as.real <= Wanted.Max
               : Value.type != '?' && Wanted.contain(Value.as.integer);
  }

  unsigned Index;
  const ot_element *Text;
  Bounds Wanted;
};

struct Size {
  void init(const ot_element &Args) {
    allowOnly(Args, {"equals", "min", "max"});
    Wanted.read(Args);
  }
  bool evaluate(const ot_call &Info) const {
    return Info.size && Wanted.contain(Info.size);
  }

  Bounds Wanted;
};

struct Budget {
  void init(const ot_element &Args) {
    allowOnly(Args, {"bytes"});
    Bytes = integerOf(required(Args, "bytes"), 0);
    startCountingBytes();
  }
  bool evaluate(const ot_call &Info) const {
    uint64_t Live = liveBytes();
    if (strncmp(Info.function, "realloc", 7) == 0)
      if (BlockSlot Old = findBlock(Info.arguments[0].as.pointer);
          Old.state() == BlockState::Live)
        Live -= std::min<uint64_t>(Live, Old.size());
    return Live > Bytes || Info.size > Bytes - Live;
  }

  uint64_t Bytes;
};

struct ReadOfInput {
  void init(const ot_element &Args) { allowOnly(Args, {}); }
  bool evaluate(const ot_call &Info) const {
    constexpr size_t LfiReadSize = 1024;
    return strcmp(Info.function, "read") == 0 &&
           Info.arguments[0].as.integer == 0 && Info.size == LfiReadSize;
  }
};

struct State {
  void init(const ot_element &Args) {
    if (const ot_element *Local = childOf(Args, "local"))
      refusePlan(*Local, "<local> variables at a frame offset are not "
                         "supported; use <global> or an ArgumentTrigger");
    allowOnly(Args, {"global"});
    const ot_element &Global = required(Args, "global");
    if (Global.next)
      refusePlan(*Global.next, "a StateTrigger has one <global>; refer to "
                               "several triggers to require several");
    allowOnly(Global, {"type", "value", "offset", "name"});
    const ot_element &Type = required(Global, "type");
    Value = &required(Global, "value");
    IsText = equalsIgnoringCase(Type.text, "string");
    if (!IsText && !equalsIgnoringCase(Type.text, "int"))
      refusePlan(Type, "<type> takes int or string, not '%.80s'", Type.text);
    Number = IsText ? 0 : integerOf(*Value);
    Variable = locate(Global);
  }

  static Range locate(const ot_element &Global) {
    if (const ot_element *Name = childOf(Global, "name")) {
      Range Found = findVariable(Name->text);
      if (!Found.Begin)
        refusePlan(*Name,
                   "the program has no variable '%s'; is it stripped, or was a "
                   "static one optimized away?",
                   Name->text);
      return Found;
    }
    const ot_element &Offset = required(Global, "offset");
    uintptr_t Address = integerOf(Offset, 1);
    // As nm prints it, even where the program is loaded elsewhere.
    visitModules([&](const Module &Each) {
      if (Each.Role == ModuleRole::Executable &&
          Each.Span.contains(Address + Each.Bias))
        Address += Each.Bias;
    });
    if (!isMapped(Address))
      refusePlan(Offset,
                 "the program has nothing at %s; use <name>, or the address "
                 "that nm prints",
                 Offset.text);
    return {Address, Address + sizeof(int)};
  }

  bool evaluate(const ot_call &) const {
    uint64_t Bits = 0;
    // It may be an array of characters, or a pointer to one.
    if (IsText)
      return holdsText(Variable.Begin, Value->text) ||
             (copySafely(&Bits, Variable.Begin, sizeof Bits) &&
              holdsText(Bits, Value->text));
    size_t Width =
        std::clamp<size_t>(Variable.End - Variable.Begin, 1, sizeof Bits);
    return copySafely(&Bits, Variable.Begin, Width) &&
           (Bits ^ Number) << (64 - 8 * Width) == 0;
  }

  Range Variable;
  const ot_element *Value;
  bool IsText;
  int64_t Number;
};

} // namespace

constexpr ot_trigger_class ValueTriggers[] = {
    stockClass<Argument>("ArgumentTrigger"),
    stockClass<Size>("SizeTrigger"),
    stockClass<Budget>("BudgetTrigger"),
    stockClass<ReadOfInput>("ReadInspector"),
    stockClass<State>("StateTrigger"),
    {}};

} // namespace __ot
