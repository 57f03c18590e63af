#include "judge/Judge.h"

#include "judge/Crashes.h"

#include <algorithm>
#include <sys/wait.h>

namespace ot {

void Judge::charge(Evidence &Case, Fault Found, Verdict &Decided) const {
  std::string Id = Found.id();
  if (UsualFaults.count(Id) ||
      std::any_of(Decided.Charges.begin(), Decided.Charges.end(),
                  [&](const Charge &Other) { return Other.id() == Id; }))
    return;
  Charge Added{std::move(Found), {}};
  if (Case.wasInjected())
    for (size_t Index : {Added.Blamed, size_t{0}})
      Added.ByContext.emplace_back(Case.Process.Injections[Index].Context,
                                   Case.failedCalls()[Index]);
  Decided.Charges.push_back(std::move(Added));
}

void Judge::examine(Evidence &Case, bool &GaveUp, Verdict &Decided) {
  const ProcessLog &Process = Case.Process;
  if (const auto *Signal = fatalSignal(Process)) {
    Death Died = judgeSignal(Case, *Signal);
    Decided.Died = true;
    // With nothing failed, there is nothing to give up on.
    if (Died.OnPurpose && Case.Run.Facts.injectedProcess())
      GaveUp |= Case.wasInjected();
    else
      charge(Case, std::move(Died.Found), Decided);
    return;
  }
  if (Case.wasInjected() && Process.Exit && Process.Exit->Status &&
      Process.Exit->How == protocol::Departure::ExitBelowMain)
    GaveUp = true;
  for (Fault &Found : judgeLeaks(Case, Leaks))
    charge(Case, std::move(Found), Decided);
  if (Process.Checked && !Process.Checked->empty())
    Decided.Shortcoming = *Process.Checked;
}

static const char *whyStopped(Stop Reason) {
  return Reason == Stop::Interrupted ? "the sweep was interrupted"
                                     : "the trial ran out of time";
}

Verdict Judge::judgeAlone(const Observation &Run) {
  Names.addModules(Run.Facts.Modules);
  Verdict Decided;
  bool GaveUp = false;
  static const ProcessLog Unknown;
  const ProcessLog *Injected = &Unknown;
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Evidence Case(Run, Process, Names);
    examine(Case, GaveUp, Decided);
    if (Case.wasInjected())
      Injected = &Process;
  }
  int Status = Run.Ended.Status;
  if (Run.Stopped == Stop::None && !Decided.Died && WIFSIGNALED(Status) &&
      isCrashSignal(WTERMSIG(Status))) {
    Evidence Case(Run, *Injected, Names);
    charge(Case, unrecordedCrash(Case, WTERMSIG(Status)), Decided);
    Decided.Died = true;
  }

  if (Run.Stopped != Stop::None)
    Decided.Shortcoming = whyStopped(Run.Stopped);
  else if (Clean && !Decided.Died && WIFSIGNALED(Status) &&
           Status != Clean->Ended.Status)
    Decided.Shortcoming =
        "the trial was ended by " + signalName(WTERMSIG(Status));
  else if (Run.Facts.Damaged)
    Decided.Shortcoming = "the trial's records were overwritten or too many";
  Decided.Result = !Decided.Charges.empty()       ? Outcome::Faulty
                   : !Decided.Shortcoming.empty() ? Outcome::Incomplete
                   : GaveUp                       ? Outcome::GaveUp
                                                  : Outcome::Recovered;
  return Decided;
}

Verdict Judge::acceptCleanRun(const Observation &Run) {
  Verdict Decided = judgeAlone(Run);
  for (const Charge &Each : Decided.Charges)
    UsualFaults.insert(Each.id());
  for (const ProcessLog &Process : Run.Facts.Processes)
    for (const auto &Lost : Process.Blocks)
      Leaks.insert(Lost.Context);
  Clean = Run;
  return Decided;
}

Verdict Judge::judgeTrial(const Observation &Run) {
  if (!Run.Facts.injectedProcess())
    return {Outcome::Incomplete,
            {},
            Run.Stopped == Stop::None
                ? "the trial did not reach its point again"
                : whyStopped(Run.Stopped)};
  Verdict Decided = judgeAlone(Run);
  if (Decided.Result == Outcome::Recovered && Clean &&
      (Run.Ended.Status != Clean->Ended.Status || Run.Out != Clean->Out))
    Decided.Result = Outcome::Handled;
  return Decided;
}

} // namespace ot
