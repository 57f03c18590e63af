#include "judge/Incidents.h"

#include "judge/StackSearch.h"
#include "overthrow/calls.h"

namespace ot {

BlockHistory::BlockHistory(Evidence &Case, uint64_t Incident) {
  for (const auto &Each : Case.Process.Histories) {
    if (Each.Incident != Incident)
      continue;
    bool IsBirth = Each.What == protocol::Event::Allocated;
    (IsBirth ? Allocated : Freed) = Case.Names.resolve(Each.Where);
    if (IsBirth && Each.Size != SIZE_MAX) {
      Allocator = __ot::callName(Each.Call);
      Size = Each.Size;
    }
  }
}

void BlockHistory::explain(Fault &Bug) const {
  if (!Freed.empty())
    Bug.Related.push_back(
        {"the block was freed in", callerBehindWrappers(Freed)});
  if (!Allocated.empty())
    Bug.Related.push_back(
        {"the block was allocated in", ownerOf(Allocated, Bug.Where.Frames)});
}

std::vector<Incident> judgeIncidents(Evidence &Case) {
  const ProcessLog &Process = Case.Process;
  std::multimap<uint64_t, Incident> Ordered;
  for (const auto &Each : Process.Misuses)
    Ordered.emplace(Each.Incident - 1, judgeMisuse(Case, Each));
  for (const auto &Each : Process.Sanitizers)
    Ordered.emplace(Each.Incident - 1, judgeSanitizerReport(Case, Each));
  for (const auto &Each : Process.Violations)
    Ordered.emplace(Each.Incident - 1, judgeViolation(Case, Each));
  // Some programs handle faults as a matter of course, and go on.
  bool WentOn = Process.Exit && !Process.Exit->InSignalHandler;
  for (const auto &Each : Process.Signals)
    if (!Each.HasHandler || !WentOn)
      Ordered.emplace(Each.Incident - 1, judgeSignal(Case, Each));

  std::vector<Incident> List;
  for (auto &[Number, Each] : Ordered) {
    List.push_back(std::move(Each));
    if (List.back().EndsProcess)
      break;
  }
  return List;
}

} // namespace ot
