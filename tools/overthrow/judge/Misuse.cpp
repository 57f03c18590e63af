// Double, invalid and mismatched frees, and writes to freed blocks.
#include "judge/Incidents.h"

#include "judge/Blame.h"
#include "overthrow/calls.h"
#include "support/Text.h"

namespace ot {

using protocol::Misuse;

void blameDoubleFree(Evidence &Case, Fault &Found, const History &Block) {
  Found.What = Kind::DoubleFree;
  Found.Where.Before = "the block is freed again in";
  Stack First = callerBehindWrappers(Block.Freed);
  // An error path that frees too much is one bug, whoever frees again.
  bool OnErrorPath =
      !First.empty() && Case.wasInjected() &&
      !firstShared(byCall(First), Case.failedCalls()[Found.Blamed].Frames)
           .empty();
  Found.Cause =
      byCall(OnErrorPath ? First : callerBehindWrappers(Found.Where.Frames));
}

Incident judgeMisuse(Evidence &Case,
                     const Recorded<protocol::MisuseFacts> &Got) {
  Fault Found = Case.faultAt(Got.Where);
  History Block(Case, Got.Incident);
  std::string Call = __ot::callName(Got.Call);
  std::string Which =
      Block.Size ? "a block of " + counted(*Block.Size, "byte") : "a block";
  Found.What = Kind::InvalidFree;
  Found.Where.Before = "it is released in";
  Found.Where.Frames = callerBehindWrappers(Found.Where.Frames);
  Found.Cause = byCall(Found.Where.Frames);
  switch (Got.What) {
  case Misuse::DoubleFree:
    Found.Summary = fmt::format("{} of {} that is already freed", Call, Which);
    blameDoubleFree(Case, Found, Block);
    break;
  case Misuse::FreeOfUnset:
    Found.Summary = Call + " of a pointer that was never set";
    break;
  case Misuse::FreeOfStale:
    Found.What = Kind::UseAfterFree;
    Found.Summary = Call + " of a pointer that was read from freed memory";
    break;
  case Misuse::Mismatch:
    Found.What = Kind::MismatchedFree;
    Found.Summary = fmt::format("{} of a block from {}", Call, Block.Allocator);
    break;
  case Misuse::WriteAfterFree:
    Found.What = Kind::UseAfterFree;
    Found.Summary = fmt::format("a write at offset {} of {} that is freed",
                                Got.Offset, Which);
    Found.Where = {"the block was freed in",
                   callerBehindWrappers(std::exchange(Block.Freed, {})),
                   "and is written to later"};
    Found.Cause = byCall(Found.Where.Frames);
    break;
  default:
    Found.Summary = Block.Size ? fmt::format("{} of a pointer {} into {}", Call,
                                             counted(Got.Offset, "byte"), Which)
                               : Call + " of a pointer that is not to the heap";
  }
  Block.explain(Found);
  return {std::move(Found)};
}

} // namespace ot
