// Reads the unwind tables (.eh_frame) that compilers leave in every module.
// They lead through libraries that keep no frame pointers, and reading them
// here needs no unwinding library.
#ifndef OT_STACK_FRAMERULES_H
#define OT_STACK_FRAMERULES_H

#include <cstdint>

namespace __ot {

/// How to get from an instruction to its caller's frame. The places are
/// relative to the caller's stack pointer.
struct FrameRule {
  enum Base : uint8_t { Unknown, StackPointer, FramePointer };

  Base From = Unknown;
  /// Added to the base, gives the caller's stack pointer.
  int32_t Distance = 0;
  /// Zero where the register still holds the value.
  int32_t SavedFp = 0;
  int32_t SavedPc = 0;

  bool operator==(const FrameRule &Other) const {
    return From == Other.From && Distance == Other.Distance &&
           SavedFp == Other.SavedFp && SavedPc == Other.SavedPc;
  }
};

struct FunctionEntry {
  /// Zero if the tables do not cover the instruction.
  uintptr_t Start = 0;
  FrameRule Rule;
};

FunctionEntry readUnwindTables(const uint8_t *Index, uintptr_t Instruction);

} // namespace __ot

#endif
