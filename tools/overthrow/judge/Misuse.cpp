// Double, invalid and mismatched frees, and writes to freed blocks.
#include "judge/Incidents.h"

#include "judge/StackSearch.h"
#include "overthrow/calls.h"
#include "support/Text.h"

namespace ot {

using protocol::Misuse;

Incident judgeMisuse(Evidence &Case,
                     const Recorded<protocol::MisuseFacts> &Record) {
  Fault Bug = Case.faultAt(Record.Where, "it is released in");
  BlockHistory Block(Case, Record.Incident);
  std::string Call = __ot::callName(Record.Call);
  std::string Which =
      Block.Size ? "a block of " + counted(*Block.Size, "byte") : "a block";
  Bug.What = Kind::InvalidFree;

  Bug.Where.Frames = callerBehindWrappers(Bug.Where.Frames);

  switch (Record.What) {
  case Misuse::DoubleFree:
    Bug.Summary = fmt::format("{} of {} that is already freed", Call, Which);
    Bug.What = Kind::DoubleFree;
    Bug.Where.Before = "the block is freed again in";
    break;
  case Misuse::FreeOfUnset:
    Bug.Summary = Call + " of a pointer that was never set";
    break;
  case Misuse::FreeOfStale:
    Bug.What = Kind::UseAfterFree;
    Bug.Summary = Call + " of a pointer that was read from freed memory";
    break;
  case Misuse::Mismatch:
    Bug.What = Kind::MismatchedFree;
    Bug.Summary = fmt::format("{} of a block from {}", Call, Block.Allocator);
    break;
  case Misuse::WriteAfterFree:
    Bug.What = Kind::UseAfterFree;
    Bug.Summary = fmt::format("a write at offset {} of {} that is freed",
                              Record.Offset, Which);
    Bug.Where = {"the block was freed in",
                 callerBehindWrappers(std::exchange(Block.Freed, {})),
                 "and is written to later"};

    break;
  default:
    Bug.Summary = Block.Size
                      ? fmt::format("{} of a pointer {} into {}", Call,
                                    counted(Record.Offset, "byte"), Which)
                      : Call + " of a pointer that is not to the heap";
  }
  Case.blame(
      Bug, Bug.What == Kind::DoubleFree ? Symptom::DoubleFree : Symptom::Other,
      {Block.Freed});
  Block.explain(Bug);
  return {std::move(Bug)};
}

} // namespace ot
