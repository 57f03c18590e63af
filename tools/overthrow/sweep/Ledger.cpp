#include "sweep/Ledger.h"

#include "report/Merge.h"

namespace ot {

void Ledger::carryOver(const Report &Earlier) {
  Judged = PointSet(Earlier.Resume.Judged);
  Result.Resume = Earlier.Resume;
  for (size_t I = 0; I < OutcomeCount; ++I)
    Result.Tried += Result.Outcomes[I] = Earlier.Resume.Outcomes[I];
  Result.Trials = Earlier.Resume.Trials;
  Result.Forked = std::min(Earlier.Forked, Result.Trials);
  for (const auto *List :
       {&Earlier.Findings, &Earlier.Known, &Earlier.Suppressed})
    mergeFindings(Result.Findings, *List);
  Result.Reachable = Earlier.Reachable;
  Result.Reached = Earlier.Reached;
  for (ReachedSite &Each : Result.Reached)
    if (Each.State == SiteState::Incomplete)
      Each.State = SiteState::NotTried;
}

static SiteState stateAfter(Outcome Worst) {
  return Worst == Outcome::Faulty   ? SiteState::Faulty
         : Worst > Outcome::GaveUp  ? SiteState::Incomplete
         : Worst == Outcome::GaveUp ? SiteState::GaveUp
                                    : SiteState::Handled;
}

void Ledger::addPoint(const std::vector<Tried> &Trials, uint64_t Order) {
  Outcome Worst = Outcome::Recovered;
  std::string Shortcoming;
  bool HasOtherFaults = false;
  for (const Tried &Run : Trials) {
    for (const Charge &Each : Run.Decided.Charges) {
      Found.add(Each, Run.Config, Order);
      HasOtherFaults |= Each.What != Kind::WrongOutput;
    }
    for (const Charge &Each : Run.Decided.Reachable)
      Reachable.add(Each, Run.Config, Order);
    Worst = std::max(Worst, Run.Decided.Result);
    if (!Run.Decided.Shortcoming.empty())
      Shortcoming = Run.Decided.Shortcoming;
  }
  SiteState State = stateAfter(Worst);
  uint64_t Context = Trials[0].Config.Schedule.first().Context;
  States[Context] = std::max(States[Context], State);
  StatesButForOutput[Context] = std::max(
      StatesButForOutput[Context],
      Worst == Outcome::Faulty && !HasOtherFaults ? SiteState::Handled : State);
  ++Result.Tried;
  Result.Trials += Trials.size();
  ++Result.Outcomes[static_cast<size_t>(Worst)];
  if (!Shortcoming.empty()) {
    ++Result.Unjudged[Shortcoming];
    return;
  }
  OnlyWrongOutput += Worst == Outcome::Faulty && !HasOtherFaults;
  Judged.insert(Trials[0].Config.Schedule.first());
  Result.Resume.Trials += Trials.size();
  ++Result.Resume.Outcomes[static_cast<size_t>(Worst)];
}

void Ledger::addUntried(uint64_t Points, const std::string &Reason) {
  Result.Unjudged[Reason] += Points;
  Result.Outcomes[static_cast<size_t>(Outcome::Incomplete)] += Points;
}

void Ledger::dropWrongOutput() {
  States = StatesButForOutput;
  auto &Entries = Found.entries();
  for (auto Entry = Entries.begin(); Entry != Entries.end();)
    Entry = Entry->second.Found.What == Kind::WrongOutput ? Entries.erase(Entry)
                                                          : std::next(Entry);
  for (auto *Counts : {&Result.Outcomes, &Result.Resume.Outcomes}) {
    (*Counts)[static_cast<size_t>(Outcome::Faulty)] -= OnlyWrongOutput;
    (*Counts)[static_cast<size_t>(Outcome::Handled)] += OnlyWrongOutput;
  }
}

Report Ledger::close(const Bench &Trials) {
  auto Replay = [&](const protocol::RunConfig &Config) {
    return Trials.replayFor(Config);
  };
  mergeFindings(Result.Findings, Found.list(Replay));
  mergeFindings(Result.Reachable, Reachable.list(Replay));
  Result.Notes.insert(Result.Notes.begin(), Trials.notes().begin(),
                      Trials.notes().end());
  Result.Resume.Judged = Judged.save();
  return std::move(Result);
}

} // namespace ot
