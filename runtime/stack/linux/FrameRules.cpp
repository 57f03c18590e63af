#include "stack/FrameRules.h"

#include "platform/Machine.h"

#include <algorithm>
#include <cstring>

namespace __ot {
namespace {

struct Cursor {
  const uint8_t *At;

  template <typename T> T fixed() {
    T Value;
    memcpy(&Value, At, sizeof Value);
    At += sizeof Value;
    return Value;
  }

  uint64_t number(bool Signed = false) {
    uint64_t Value = 0;
    unsigned Shift = 0;
    uint8_t Byte;
    do {
      Byte = *At++;
      Value |= uint64_t{Byte & 0x7fU} << (Shift & 63);
      Shift += 7;
    } while (Byte & 0x80);
    if (Signed && (Byte & 0x40) && Shift < 64)
      Value |= ~uint64_t{0} << Shift;
    return Value;
  }

  /// Only the width matters for the fields that are read this way.
  uint64_t encoded(uint8_t Encoding) {
    switch (Encoding & 7) {
    case 1:
      return number();
    case 2:
      return fixed<uint16_t>();
    case 3:
      return fixed<uint32_t>();
    default:
      return fixed<uint64_t>();
    }
  }

  void skipBlock() {
    uint64_t Size = number();
    At += Size;
  }
};

/// The part that many functions' entries share.
struct CommonEntry {
  uint64_t CodeUnit;
  int64_t DataUnit;
  uint64_t ReturnRegister;
  uint8_t AddressEncoding = 0;
  bool HasAugmentation;
  Cursor Program;
  const uint8_t *End;

  explicit CommonEntry(Cursor In) {
    auto Length = In.fixed<uint32_t>();
    End = In.At + Length;
    In.At += 4;
    auto Version = In.fixed<uint8_t>();
    const char *Letters = reinterpret_cast<const char *>(In.At);
    In.At += strlen(Letters) + 1;
    CodeUnit = In.number();
    DataUnit = In.number(/*Signed=*/true);
    ReturnRegister = Version == 1 ? In.fixed<uint8_t>() : In.number();
    HasAugmentation = *Letters == 'z';
    Program = In;
    if (!HasAugmentation)
      return;
    Program.skipBlock();
    In.number();
    for (; *Letters; ++Letters) {
      if (*Letters == 'R')
        AddressEncoding = In.fixed<uint8_t>();
      else if (*Letters == 'P')
        In.encoded(In.fixed<uint8_t>());
      else if (*Letters == 'L')
        In.fixed<uint8_t>();
    }
  }
};

enum Opcode : uint8_t {
  Nop = 0x00,
  Advance1 = 0x02,
  Advance2,
  Advance4,
  OffsetExtended,
  RestoreExtended,
  Undefined,
  SameValue,
  InRegister,
  RememberState,
  RestoreState,
  Define,
  DefineRegister,
  DefineOffset,
  DefineExpression,
  Expression,
  OffsetExtendedSigned,
  ValueExpression = 0x16,
  NegateReturnState = 0x2d,
  ArgumentsSize = 0x2e,
  // These hold an operand in their low six bits.
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
};

/// Runs call frame instructions, following only the registers of a Frame.
class Interpreter {
public:
  Interpreter(const CommonEntry &Common, uint64_t Target)
      : Common(Common), Target(Target) {}

  FrameRule run(Cursor Program, const uint8_t *End) {
    for (Cursor Shared = Common.Program; Shared.At < Common.End;)
      if (!step(Shared))
        return {};
    Initial = Rule;
    while (Program.At < End && Position <= Target)
      if (!step(Program))
        return {};
    return IsOutermost ? FrameRule{} : Rule;
  }

private:
  void save(uint64_t Register, int64_t Place) {
    if (Register == FramePointerRegister)
      Rule.SavedFp = Place;
    else if (Register == Common.ReturnRegister)
      Rule.SavedPc = Place;
  }

  void restore(uint64_t Register) {
    save(Register,
         Register == FramePointerRegister ? Initial.SavedFp : Initial.SavedPc);
  }

  void setBase(uint64_t Register) {
    Rule.From = Register == FramePointerRegister   ? FrameRule::FramePointer
                : Register == StackPointerRegister ? FrameRule::StackPointer
                                                   : FrameRule::Unknown;
  }

  bool step(Cursor &In) {
    auto Byte = In.fixed<uint8_t>();
    uint8_t Operand = Byte & 0x3f;
    switch (Byte & 0xc0 ? Byte & 0xc0 : Byte) {
    case Nop:
    case NegateReturnState:
      return true;
    case Advance:
      Position += Operand * Common.CodeUnit;
      return true;
    case Advance1:
      Position += In.fixed<uint8_t>() * Common.CodeUnit;
      return true;
    case Advance2:
      Position += In.fixed<uint16_t>() * Common.CodeUnit;
      return true;
    case Advance4:
      Position += In.fixed<uint32_t>() * Common.CodeUnit;
      return true;
    case Offset:
      save(Operand, In.number() * Common.DataUnit);
      return true;
    case OffsetExtended:
    case OffsetExtendedSigned: {
      uint64_t Register = In.number();
      save(Register, In.number(Byte == OffsetExtendedSigned) * Common.DataUnit);
      return true;
    }
    case Restore:
      restore(Operand);
      return true;
    case RestoreExtended:
      restore(In.number());
      return true;
    case Undefined:
      IsOutermost |= In.number() == Common.ReturnRegister;
      return true;
    case SameValue:
      save(In.number(), 0);
      return true;
    case InRegister:
      save(In.number(), 0);
      In.number();
      return true;
    case RememberState:
      if (Depth == MaxDepth)
        return false;
      Remembered[Depth++] = Rule;
      return true;
    case RestoreState:
      if (Depth == 0)
        return false;
      Rule = Remembered[--Depth];
      return true;
    case Define:
      setBase(In.number());
      Rule.Distance = In.number();
      return true;
    case DefineRegister:
      setBase(In.number());
      return true;
    case DefineOffset:
      Rule.Distance = In.number();
      return true;
    case DefineExpression:
      Rule.From = FrameRule::Unknown;
      In.skipBlock();
      return true;
    case Expression:
    case ValueExpression:
      save(In.number(), 0);
      In.skipBlock();
      return true;
    case ArgumentsSize:
      In.number();
      return true;
    default:
      return false;
    }
  }

  static constexpr unsigned MaxDepth = 8;

  const CommonEntry &Common;
  uint64_t Target;
  uint64_t Position = 0;
  FrameRule Rule, Initial, Remembered[MaxDepth];
  unsigned Depth = 0;
  bool IsOutermost = false;
};

struct IndexRow {
  int32_t Function;
  int32_t Entry;
};

} // namespace

FunctionEntry readUnwindTables(const uint8_t *Index, uintptr_t Instruction) {
  // Every linker writes a sorted table of offsets from the index itself.
  constexpr uint8_t RelativeRows = 0x3b;
  if (!Index || Index[0] != 1 || Index[3] != RelativeRows)
    return {};
  Cursor In{Index + 4};
  In.encoded(Index[1]);
  uint64_t Count = In.encoded(Index[2]);
  const auto *Rows = reinterpret_cast<const IndexRow *>(In.At);
  intptr_t Wanted = Instruction - reinterpret_cast<uintptr_t>(Index);
  const IndexRow *Row =
      std::partition_point(Rows, Rows + Count, [&](const IndexRow &Candidate) {
        return Candidate.Function <= Wanted;
      });
  if (Row-- == Rows)
    return {};

  In.At = Index + Row->Entry;
  auto Length = In.fixed<uint32_t>();
  const uint8_t *Start = In.At;
  CommonEntry Common({Start - In.fixed<uint32_t>()});
  In.encoded(Common.AddressEncoding);
  uint64_t Position = Wanted - Row->Function;
  if (Position >= In.encoded(Common.AddressEncoding))
    return {};
  if (Common.HasAugmentation)
    In.skipBlock();
  return {Instruction - Position,
          Interpreter(Common, Position).run(In, Start + Length)};
}

} // namespace __ot
