#include "judge/Judge.h"

#include "frameworks/Framework.h"
#include "judge/ErrorPath.h"
#include "judge/Incidents.h"
#include "judge/Resources.h"
#include "judge/Responsibility.h"
#include "judge/StackSearch.h"
#include "support/Status.h"

#include <algorithm>

namespace ot {

using Reason = IncompleteReason;

const Diagnostic *Verdict::find(Kind What) const {
  for (const Diagnostic &Each : Diagnostics)
    if (Each.What == What)
      return &Each;
  return nullptr;
}

static bool hasId(const std::vector<Diagnostic> &Diagnostics,
                  const std::string &Id) {
  return std::any_of(Diagnostics.begin(), Diagnostics.end(),
                     [&](const Diagnostic &Each) { return Each.id() == Id; });
}

bool Verdict::has(const std::string &Id) const {
  return hasId(Diagnostics, Id);
}

/// Returns false for a fault that the clean run has too.
bool Judge::diagnose(Evidence &Case, Fault Bug, Verdict &Judgement) {
  bool IsTests = isTestsFault(Case, Bug);
  // A test that has failed does not get to remove its files.
  if (const Frame *Made = firstUsersFrame(Bug.Where.Frames);
      Case.SparesTests && Bug.What == Kind::FileLeak)
    IsTests |= !Made || !TemporaryFileSites.count(Made->location());
  return addTo(IsTests ? Judgement.OfTests : Judgement.Diagnostics, Case,
               std::move(Bug));
}

bool Judge::addTo(std::vector<Diagnostic> &Diagnostics, Evidence &Case,
                  Fault Bug) {
  std::string Id = Bug.id();
  if (UsualFaults.count(Id))
    return false;
  if (hasId(Diagnostics, Id))
    return true;
  Diagnostic &Added = Diagnostics.emplace_back(Diagnostic{std::move(Bug)});
  Added.ErrorPath = errorPathOf(Case, Added);
  if (!Case.wasInjected())
    return true;
  if (Case.Failures.Test)
    Added.Test = Case.Failures.Test->Text;
  if (std::optional<TestName> Name =
          Case.Names.testCode().empty()
              ? std::nullopt
              : nameTest(Case.Names.resolveWhole(
                             Case.Failures.Injections[0].Where.Frames),
                         Files)) {
    Added.Test = Added.Test.value_or(Name->Shown);
    Added.Selector = Name->Selector;
  }
  Added.Persistent = Case.Run.Config.Persistent;
  Added.IgnoredAt = ignoredResultBehind(Added, Case.failedCalls());
  const std::vector<FailedCall> &Calls = Case.failedCalls();
  Added.Chain = Case.chainLength();
  if (Added.Chain > 1)
    Added.Injected.assign(Calls.begin(), Calls.begin() + Added.Chain);
  for (const FailedCall &Next : {Calls[Added.Failure], Calls[0]})
    if (std::none_of(Added.Injected.begin(), Added.Injected.end(),
                     [&](const FailedCall &Each) {
                       return Each.Context == Next.Context;
                     }))
      Added.Injected.push_back(Next);
  return true;
}

static Fault exitOnFailure(Evidence &Case) {
  Fault Bug = Case.faultAt(Case.Process.Exit->Where, "it exits in");
  Bug.Summary = fmt::format("the program gives up, with exit status {}",
                            Case.Process.Exit->Status);
  Case.blame(Bug, Symptom::DeliberateEnd);
  return Bug;
}

/// A plain C test fails by an assert in the file that began it.
static bool isTestsOwnCheck(Evidence &Case, const Fault &Bug) {
  if (Bug.What != Kind::Assertion || !Case.wasInjected() ||
      !Case.Process.Test || Bug.Cause.empty())
    return false;
  Stack Begun = Case.Names.resolve(Case.Process.Test->Frames);
  return std::any_of(Begun.begin(), Begun.end(), [&](const Frame &Each) {
    return !Each.File.empty() && Each.File == Bug.Cause[0].File;
  });
}

/// As in a death test: a child dies with nothing failed in it, and either does
/// so on purpose or was forked by a test.
static bool isMeantToDie(Evidence &Case, const Incident &Death) {
  const ProcessLog &Process = Case.Process;
  return Death.EndsProcess && Process.Injections.empty() &&
         &Process != Case.Run.Facts.Processes.data() &&
         (Process.Test ||
          (Process.IsForked && !Case.Names.testCode().empty()) ||
          (Death.OnPurpose && !Case.Run.Ended.Status));
}

void Judge::examineProcess(Evidence &Case, bool IsTrial, Verdict &Judgement) {
  const ProcessLog &Process = Case.Process;
  bool FailedHere = !Process.Injections.empty();
  bool IsDamaged = false, HasDied = false;
  size_t Incidents = 0;
  for (Incident &Each : judgeIncidents(Case, Usual)) {
    Each.Bug.EarlierIncidents = Incidents++;
    Judgement.Died |= HasDied = Each.EndsProcess;
    bool IsHarmless = Each.Bug.What == Kind::MismatchedFree;
    if (isTestsOwnCheck(Case, Each.Bug) || isMeantToDie(Case, Each))
      break;
    // With nothing failed, there is nothing to give up on. And after one memory
    // error, the next is most likely its consequence.
    if (Each.OnPurpose && Case.wasInjected() && !Strict)
      Judgement.GaveUp |= FailedHere && !Process.Return;
    else if (!IsDamaged || IsHarmless)
      IsDamaged |= diagnose(Case, std::move(Each.Bug), Judgement) &&
                   !IsHarmless && Case.wasInjected();
    if (Each.EndsProcess)
      break;
  }
  if (Process.Return && !Process.Return->Where.Text.empty())
    Judgement.Unjudged = {Reason::ChecksFellShort, Process.Return->Where.Text};
  if (HasDied && (!Process.Return || !Judgement.Diagnostics.empty()))
    return;
  if (FailedHere && !Process.Return && Process.Exit && Process.Exit->Status &&
      Process.Exit->How == protocol::ExitKind::ExitBelowMain &&
      Process.Exit->Status != UsualStatus[Process.Key]) {
    Judgement.GaveUp = true;
    if (Strict)
      diagnose(Case, exitOnFailure(Case), Judgement);
  }
  // A program that is told to stop need not tidy up.
  if (Case.Run.Stopped != Stop::None && !isHang(Case.Run.Stopped))
    return;
  for (Fault &Bug : judgeLeaks(Case, Usual))
    diagnose(Case, std::move(Bug), Judgement);
  if (IsTrial && Process.Checked && !HasDied) {
    for (Fault &Bug : judgeHeld(Case, Usual))
      diagnose(Case, std::move(Bug), Judgement);
    for (Fault &Bug : judgeReachable(Case, Usual))
      addTo(Judgement.Reachable, Case, std::move(Bug));
  }
  if (Process.Checked && !Process.Checked->empty())
    Judgement.Unjudged = {Reason::ChecksFellShort, *Process.Checked};
}

Evidence Judge::evidenceOf(const Observation &Run, const ProcessLog &Process) {
  Evidence Case(Run, Process, Names);
  const protocol::Point &Failed = Run.Config.Schedule.first();
  if (auto Known = UsualResults.find(Failed.Context);
      Known != UsualResults.end() && Failed.Occurrence == 1)
    Case.UsualResult = Known->second;
  return Case;
}

Verdict Judge::examine(const Observation &Run, bool IsTrial) {
  Names.addModules(Run.Facts.Modules);
  Verdict Judgement;
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Evidence Case = evidenceOf(Run, Process);
    examineProcess(Case, IsTrial, Judgement);
  }
  int Status = Run.Ended.Status;
  if (Run.Stopped == Stop::None && !Judgement.Died && signalOf(Status) &&
      isCrashSignal(signalOf(Status))) {
    static const ProcessLog Unknown;
    Evidence Case(Run, Unknown, Names);
    diagnose(Case, unrecordedCrash(Case, signalOf(Status)), Judgement);
    Judgement.Died = true;
  }
  if (Run.Stopped != Stop::None && !(IsTrial && isHang(Run.Stopped)))
    Judgement.Unjudged = Incomplete::stopped(Run.Stopped);
  else if (Run.Facts.Damaged)
    Judgement.Unjudged = {Reason::RecordsDamaged};
  return Judgement;
}

void Verdict::settle(Outcome Otherwise) {
  Result = !Diagnostics.empty() ? Outcome::Faulty
           : Unjudged           ? Outcome::Incomplete
           : GaveUp             ? Outcome::GaveUp
                                : Otherwise;
}

Verdict Judge::judgeAlone(const Observation &Run) {
  Verdict Judgement = examine(Run, /*IsTrial=*/false);
  Judgement.settle(Outcome::Recovered);
  return Judgement;
}

void Judge::learnTemporaryFiles(const Observation &Clean) {
  for (const auto &[Path, Change] : Clean.Outside.Files) {
    if (!Change.Disposal.Step || Names.testCode().empty() ||
        Clean.Facts.Processes.empty())
      continue;
    Evidence Case(Clean, Clean.Facts.Processes[0], Names);
    Stack Made = byCall(Case.heldCall(Change.Creation)),
          Removed = byCall(Case.heldCall(Change.Disposal));
    if (!Made.empty() && !Removed.empty() && !Removed[0].IsTest)
      TemporaryFileSites.insert(Made[0].location());
  }
}

Verdict Judge::acceptCleanRun(const Observation &Run) {
  Verdict Judgement = judgeAlone(Run);
  learnTemporaryFiles(Run);
  for (const auto *List : {&Judgement.Diagnostics, &Judgement.OfTests})
    for (const Diagnostic &Each : *List)
      UsualFaults.insert(Each.id());
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Usual.add(Process);
    for (const auto &Each : Process.Contexts)
      if (Each.HasResult)
        UsualResults.try_emplace(Each.Context, Each.Result);
    if (Process.Checked)
      CheckedProcesses.insert(Process.Key);
    if (Process.Exit)
      UsualStatus[Process.Key] = Process.Exit->Status;
  }
  return Judgement;
}

} // namespace ot
