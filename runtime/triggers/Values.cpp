// The stock triggers that look at arguments, sizes and variables.
#include "core/State.h"
#include "heap/Blocks.h"
#include "platform/Modules.h"
#include "triggers/Stock.h"

#include <algorithm>
#include <strings.h>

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
  void read(const ot_element &Given) {
    Min = integerOr(Given, "min", integerOr(Given, "equals", INT64_MIN));
    Max = integerOr(Given, "max", integerOr(Given, "equals", INT64_MAX));
    if (Min == INT64_MIN && Max == INT64_MAX)
      refusePlan(Given, "this trigger needs <equals>, <min> or <max>");
    if (Min > Max)
      refusePlan(Given,
                 "<min> is above <max>, so the trigger would never fire");
  }
  bool contain(int64_t Value) const { return Value >= Min && Value <= Max; }

  int64_t Min, Max;
};

struct Argument {
  void init(const ot_element &Given) {
    allowOnly(Given, {"index", "equals", "min", "max", "string"});
    Index = integerOf(required(Given, "index"), 0, MaxArguments - 1);
    if (Text = childOf(Given, "string"); !Text)
      Wanted.read(Given);
  }
  bool evaluate(const ot_call &Made) const {
    if (Index >= Made.argument_count)
      return false;
    const ot_value &Value = Made.arguments[Index];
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
  void init(const ot_element &Given) {
    allowOnly(Given, {"equals", "min", "max"});
    Wanted.read(Given);
  }
  bool evaluate(const ot_call &Made) const {
    return Made.size && Wanted.contain(Made.size);
  }

  Bounds Wanted;
};

struct Budget {
  void init(const ot_element &Given) {
    allowOnly(Given, {"bytes"});
    Bytes = integerOf(required(Given, "bytes"), 0);
    startCountingBytes();
  }
  bool evaluate(const ot_call &Made) const {
    uint64_t Live = liveBytes();
    if (strncmp(Made.function, "realloc", 7) == 0)
      if (BlockSlot Old = findBlock(Made.arguments[0].as.pointer);
          Old.state() == BlockState::Live)
        Live -= std::min<uint64_t>(Live, Old.size());
    return Live > Bytes || Made.size > Bytes - Live;
  }

  uint64_t Bytes;
};

struct ReadOfInput {
  void init(const ot_element &Given) { allowOnly(Given, {}); }
  bool evaluate(const ot_call &Made) const {
    constexpr size_t LfisSize = 1024;
    return strcmp(Made.function, "read") == 0 &&
           Made.arguments[0].as.integer == 0 && Made.size == LfisSize;
  }
};

struct State {
  void init(const ot_element &Given) {
    if (const ot_element *Local = childOf(Given, "local"))
      refusePlan(*Local, "<local> variables at a frame offset are not "
                         "supported; use <global> or an ArgumentTrigger");
    allowOnly(Given, {"global"});
    const ot_element &Global = required(Given, "global");
    if (Global.next)
      refusePlan(*Global.next, "a StateTrigger has one <global>; refer to "
                               "several triggers to require several");
    allowOnly(Global, {"type", "value", "offset", "name"});
    const ot_element &Type = required(Global, "type");
    Value = &required(Global, "value");
    IsText = strcasecmp(Type.text, "string") == 0;
    if (!IsText && strcasecmp(Type.text, "int") != 0)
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
