// What the checks of bounds and of virtual calls have found, as faults.
#include "judge/Incidents.h"

#include "judge/Blame.h"
#include "support/Text.h"

namespace ot {

using protocol::Violation;

Incident judgeViolation(Evidence &Case,
                        const Recorded<protocol::ViolationFacts> &Got) {
  std::vector<std::string_view> Lines = split(Got.Where.Text, '\n');
  Lines.resize(3);
  Fault Found = Case.faultAt({Got.Where.Frames, std::string(Lines[0])});
  Found.Summary = Lines[1];
  Found.Where.Before = "it happens in";
  Found.Cause = byCall(callerBehindWrappers(Found.Where.Frames));
  History Block(Case, Got.Incident);
  switch (Got.What) {
  case Violation::HeapOverflow:
    Found.What = Kind::HeapBufferOverflow;
    break;
  case Violation::StackOverflow:
    Found.What = Kind::StackBufferOverflow;
    Found.Related.push_back({"it is declared in", {parseSite(Lines[2])}});
    break;
  case Violation::UseAfterFree:
    Found.What = Kind::UseAfterFree;
    if (!Block.Freed.empty())
      Found.Cause = byCall(callerBehindWrappers(Block.Freed));
    break;
  case Violation::NullPointer:
    blameUncheckedCall(Case, Found);
    break;
  case Violation::BadCall:
    break;
  }
  Block.explain(Found);
  return {std::move(Found), false, /*EndsProcess=*/Got.Aborts != 0};
}

} // namespace ot
