// Reads a function's unwind codes, which list the steps of its prologue from
// the last to the first.
#include "stack/FrameRules.h"

#include "overthrow/internal/pe.h"
#include "platform/windows/Win32.h"

namespace __ot {
namespace {

enum Step {
  Push,
  AllocateLarge,
  AllocateSmall,
  SetFramePointer,
  Save,
  SaveFar,
  Epilogue,
  SaveVector = 8,
  SaveVectorFar
};

constexpr unsigned Rbp = 5;

/// Works out the rule from the bottom of the frame upwards.
class RuleBuilder {
public:
  /// Undoes the steps that end at or before `Reached`. Returns false if it
  /// cannot be done from the two registers that a Frame has.
  bool undo(const uint8_t *Info, uintptr_t Reached) {
    const auto *Codes = reinterpret_cast<const uint16_t *>(Info + 4);
    for (const uint16_t *End = Codes + Info[2]; Codes < End;) {
      unsigned Kind = *Codes >> 8 & 15, Operand = *Codes >> 12;
      bool IsDone = (*Codes++ & 0xff) <= Reached;
      uint32_t Amount = 0;
      if (Kind == SaveFar || Kind == SaveVectorFar ||
          (Kind == AllocateLarge && Operand)) {
        Amount = Codes[0] | Codes[1] << 16;
        Codes += 2;
      } else if (Kind == Save || Kind == SaveVector || Kind == AllocateLarge) {
        Amount = *Codes++ * 8;
      }
      if (Kind > SaveVectorFar ||
          (Kind == SetFramePointer && (Info[3] & 15) != Rbp))
        return false;
      if (IsDone)
        undoStep(Kind, Operand,
                 Kind == SetFramePointer ? Info[3] & 0xf0 : Amount);
    }
    return true;
  }

  FrameRule rule() const {
    int32_t Top = Height + 8;
    return {From, Top - Origin, HasSavedFp ? FpPlace - Top : 0, -8};
  }

private:
  void undoStep(unsigned Kind, unsigned Operand, int32_t Amount) {
    if (Operand == Rbp && (Kind == Push || Kind == Save || Kind == SaveFar)) {
      HasSavedFp = true;
      FpPlace = Kind == Push ? Height : Amount;
    } else if (Kind == SetFramePointer) {
      From = FrameRule::FramePointer;
      Origin = Height + Amount;
    }
    Height += Kind == Push            ? 8
              : Kind == AllocateSmall ? Operand * 8 + 8
              : Kind == AllocateLarge ? Amount
                                      : 0;
  }

  FrameRule::Base From = FrameRule::StackPointer;
  /// Above the stack pointer as the prologue leaves it: how far the undoing has
  /// come, where the base register points, and where the caller's is.
  int32_t Height = 0, Origin = 0, FpPlace = 0;
  bool HasSavedFp = false;
};

} // namespace

const pe::Function *findFunctionRow(const uint8_t *Image,
                                    uintptr_t Instruction) {
  pe::File Headers = headersOf(Image);
  const auto *First = reinterpret_cast<const pe::Function *>(
      Image + Headers.addressOf(pe::Functions));
  size_t Count = Headers.sizeOf(pe::Functions) / sizeof *First;
  const pe::Function *Last = First + Count;
  uintptr_t Offset = Instruction - reinterpret_cast<uintptr_t>(Image);
  const pe::Function *Row =
      std::partition_point(First, Last, [&](const pe::Function &Each) {
        return Each.End <= Offset;
      });
  return Row == Last || Row->Begin > Offset ? nullptr : Row;
}

FunctionEntry readUnwindTables(const uint8_t *Image, uintptr_t Instruction) {
  const pe::Function *Row = findFunctionRow(Image, Instruction);
  if (!Row)
    return {};
  uintptr_t Offset = Instruction - reinterpret_cast<uintptr_t>(Image);
  RuleBuilder Builder;
  for (uintptr_t Reached = Offset - Row->Begin;; Reached = UINTPTR_MAX) {
    const uint8_t *Info = Image + Row->UnwindInfo;
    auto Start = reinterpret_cast<uintptr_t>(Image + Row->Begin);
    if (!Builder.undo(Info, Reached))
      return {Start, {}};
    if (!(Info[0] >> 3 & UNW_FLAG_CHAININFO))
      return {Start, Builder.rule()};
    // It is a further piece of another row's function.
    Row = reinterpret_cast<const pe::Function *>(
        Info + 4 + size_t{4} * ((Info[2] + 1) / 2));
  }
}

} // namespace __ot
