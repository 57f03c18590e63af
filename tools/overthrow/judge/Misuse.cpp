// Bad frees and closes, and writes to freed blocks or past the end of live
// ones.
#include "judge/Incidents.h"

#include "judge/StackSearch.h"
#include "overthrow/calls.h"
#include "support/Text.h"

namespace ot {

using protocol::Misuse;
using MisuseRecord = Recorded<protocol::MisuseFacts>;

static Fault judgeDoubleClose(Evidence &Case, const MisuseRecord &Record) {
  Fault Bug = Case.faultAt(Record.Where, "it is closed again in");
  BlockHistory Handle(Case, Record.Incident);
  Bug.What = Kind::DoubleClose;
  Bug.Summary = fmt::format("{} of a file that is already closed",
                            __ot::callName(Record.Call));
  Bug.Where.Frames = callerBehindWrappers(Bug.Where.Frames);
  Case.blame(Bug, Symptom::DoubleFree, {Handle.Freed});
  Bug.Related.push_back(
      {"it was closed in", callerBehindWrappers(Handle.Freed)});
  Bug.Related.push_back(
      {"it was opened in", ownerOf(Handle.Allocated, Bug.Where.Frames)});
  return Bug;
}

/// Only the block's guard tells of it, so the write itself has no stack.
static Fault judgeOverrun(Evidence &Case, const MisuseRecord &Record) {
  BlockHistory Block(Case, Record.Incident);
  Fault Bug;
  Bug.What = Kind::HeapBufferOverflow;
  Bug.Summary =
      fmt::format("a write at offset {} of a block of {}", Record.Offset,
                  counted(Block.Size.value_or(0), "byte"));
  Bug.Where = {"the block allocated in", Block.Allocated,
               "is written to past its end"};
  Bug.Where.Focus = Block.Allocated.size() - ownerOf(Block.Allocated).size();
  Bug.Message = "a build with --ot-bounds shows the write itself";
  Case.blame(Bug, Symptom::Overrun);
  return Bug;
}

Incident judgeMisuse(Evidence &Case, const MisuseRecord &Record) {
  if (Record.What == Misuse::DoubleClose)
    return {judgeDoubleClose(Case, Record)};
  if (Record.What == Misuse::WritePastEnd)
    return {judgeOverrun(Case, Record)};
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
  Case.blame(Bug,
             Bug.What == Kind::DoubleFree            ? Symptom::DoubleFree
             : Record.What == Misuse::WriteAfterFree ? Symptom::LateWrite
                                                     : Symptom::Other,
             {Block.Freed}, nullptr, Block.Context);
  Block.explain(Bug);
  return {std::move(Bug)};
}

} // namespace ot
