// A signal that the sandbox kept from a process outside the command.
#include "judge/Incidents.h"

#include "judge/StackSearch.h"
#include "support/Status.h"

namespace ot {

Fault judgeStraySignal(Evidence &Case, const StraySignal &Sent) {
  Fault Bug;
  Bug.What = Kind::StraySignal;
  Bug.Summary = fmt::format("{} would have gone to {}", signalName(Sent.Signal),
                            Sent.Target);
  Bug.Where = {"it is sent in", callerBehindWrappers(Case.heldCall(Sent.Time))};
  Case.blame(Bug, Bug.Where.Frames.empty() ? Symptom::UnrecordedCrash
                                           : Symptom::Other);
  return Bug;
}

} // namespace ot
