// What the checks of bounds and of virtual calls have found, as faults.
#include "judge/Incidents.h"

#include "support/Text.h"

namespace ot {

using protocol::Violation;

Incident judgeViolation(Evidence &Case,
                        const Recorded<protocol::ViolationFacts> &Record) {
  std::vector<std::string_view> Lines = split(Record.Where.Text, '\n');
  Lines.resize(3);
  Fault Bug = Case.faultAt({Record.Where.Frames, std::string(Lines[0])},
                           "it happens in");
  Bug.Summary = Lines[1];
  Symptom What = Symptom::Other;
  BlockHistory Block(Case, Record.Incident);
  switch (Record.What) {
  case Violation::HeapOverflow:
    Bug.What = Kind::HeapBufferOverflow;
    break;
  case Violation::StackOverflow:
    Bug.What = Kind::StackBufferOverflow;
    Bug.Related.push_back({"it is declared in", {parseSite(Lines[2])}});
    break;
  case Violation::UseAfterFree:
    Bug.What = Kind::UseAfterFree;
    What = Symptom::UseAfterFree;
    break;
  case Violation::NullPointer:
    What = Symptom::NullPointer;
    break;
  case Violation::BadCall:
    break;
  }
  Case.blame(Bug, What, {Block.Freed}, nullptr, Block.Context);
  Block.explain(Bug);
  return {std::move(Bug), false, /*EndsProcess=*/Record.Aborts != 0};
}

} // namespace ot
