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
    if (IsBirth)
      Context = Each.Context;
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

/// Whether the same code does it with nothing failed.
static bool isHabit(const protocol::MisuseFacts &Misuse,
                    const ProcessLog &Process, const Leftovers &Usual) {
  if (Misuse.What == protocol::Misuse::WritePastEnd)
    return Usual.Overrun.count(Misuse.Context);
  return Misuse.What == protocol::Misuse::DoubleClose &&
         (Usual.ClosedBlindly.count(Misuse.Context) ||
          std::any_of(Process.Held.begin(), Process.Held.end(),
                      [&](const protocol::HeldFacts &Each) {
                        return Each.Context == Misuse.Context;
                      }));
}

std::vector<Incident> judgeIncidents(Evidence &Case, const Leftovers &Usual) {
  const ProcessLog &Process = Case.Process;
  std::multimap<uint64_t, Incident> Ordered;
  auto Add = [&](const auto &Record, auto Judge) {
    // The program may go on, and meet failures that have no part in this.
    if (auto Found = Process.InjectionsBefore.find(Record.Incident);
        Found != Process.InjectionsBefore.end() && &Case.Failures == &Process)
      Case.EarlierFailures = Found->second;
    Ordered.emplace(Record.Incident - 1, Judge(Case, Record));
    Case.EarlierFailures = SIZE_MAX;
  };
  for (const auto &Each : Process.Misuses)
    if (!isHabit(Each, Process, Usual))
      Add(Each, judgeMisuse);
  for (const auto &Each : Process.Sanitizers)
    Add(Each, judgeSanitizerReport);
  for (const auto &Each : Process.Violations)
    Add(Each, judgeViolation);
  // Some programs handle faults as a matter of course, and go on.
  bool WentOn = Process.Exit && !Process.Exit->InSignalHandler;
  for (const auto &Each : Process.Signals)
    if (!Each.HasHandler || !WentOn)
      Add(Each, judgeSignal);

  std::vector<Incident> List;
  for (auto &[Number, Each] : Ordered) {
    List.push_back(std::move(Each));
    if (List.back().EndsProcess)
      break;
  }
  return List;
}

} // namespace ot
