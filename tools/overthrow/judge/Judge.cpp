#include "judge/Judge.h"

#include "frameworks/Framework.h"
#include "judge/ErrorPath.h"
#include "judge/Hangs.h"
#include "judge/Incidents.h"
#include "judge/Responsibility.h"
#include "judge/StackSearch.h"

#include <algorithm>
#include <sys/wait.h>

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
  Added.Injected = {Calls[Added.Failure]};
  if (Calls[0].Context != Calls[Added.Failure].Context)
    Added.Injected.push_back(Calls[0]);
  return true;
}

static Fault exitOnFailure(Evidence &Case) {
  Fault Bug = Case.faultAt(Case.Process.Exit->Where, "it exits in");
  Bug.Summary = fmt::format("the program gives up, with exit status {}",
                            Case.Process.Exit->Status);
  Case.blame(Bug, Symptom::DeliberateEnd);
  return Bug;
}

static Fault noticedByTest(Evidence &Case) {
  Fault Bug;
  Bug.What = Kind::WrongOutput;
  Bug.Summary = "the call reports no error, and the test fails";
  Case.blame(Bug, Symptom::WrongOutput);
  Bug.Where = std::exchange(Bug.Related, {}).at(0);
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
  for (Incident &Each : judgeIncidents(Case)) {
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

Verdict Judge::examine(const Observation &Run, bool IsTrial) {
  Names.addModules(Run.Facts.Modules);
  Verdict Judgement;
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Evidence Case(Run, Process, Names);
    examineProcess(Case, IsTrial, Judgement);
  }
  int Status = Run.Ended.Status;
  if (Run.Stopped == Stop::None && !Judgement.Died && WIFSIGNALED(Status) &&
      isCrashSignal(WTERMSIG(Status))) {
    static const ProcessLog Unknown;
    Evidence Case(Run, Unknown, Names);
    diagnose(Case, unrecordedCrash(Case, WTERMSIG(Status)), Judgement);
    Judgement.Died = true;
  }
  if (Run.Stopped != Stop::None && !(IsTrial && isHang(Run.Stopped)))
    Judgement.Unjudged = Incomplete::stopped(Run.Stopped);
  else if (Run.Facts.Damaged)
    Judgement.Unjudged = {Reason::RecordsDamaged};
  return Judgement;
}

static void settle(Verdict &Judgement, Outcome Otherwise) {
  Judgement.Result = !Judgement.Diagnostics.empty() ? Outcome::Faulty
                     : Judgement.Unjudged           ? Outcome::Incomplete
                     : Judgement.GaveUp             ? Outcome::GaveUp
                                                    : Otherwise;
}

Verdict Judge::judgeAlone(const Observation &Run) {
  Verdict Judgement = examine(Run, /*IsTrial=*/false);
  settle(Judgement, Outcome::Recovered);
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
    if (Process.Checked)
      CheckedProcesses.insert(Process.Key);
    if (Process.Exit)
      UsualStatus[Process.Key] = Process.Exit->Status;
  }
  return Judgement;
}

/// For a trial that ran to its end with no process dying.
std::optional<Incomplete> Judge::whyUnjudged(const Observation &Run,
                                             const Verdict &Judgement) const {
  int Status = Run.Ended.Status;
  if (WIFSIGNALED(Status) && !Expected.hasCleanStatus(Run))
    return Incomplete{Reason::Signalled, signalName(WTERMSIG(Status))};
  const ProcessLog &Injected = *Run.Facts.injectedProcess();
  if (Injected.Checked || Injected.Return ||
      !CheckedProcesses.count(Injected.Key))
    return Judgement.Unjudged;
  if (Run.Ended.KilledOrphans)
    return Incomplete{Reason::OutlivedCommand};
  // A failing status from an exit that the runtime does not see is giving up.
  if (Status)
    return std::nullopt;
  return Incomplete{Reason::EndedUnseen};
}

/// A persistent trial may show the same fault as the single failure did, blamed
/// on a later failure. It keeps the single failure's cause.
static void keepFirstCause(Verdict &Judgement, const Verdict &Once) {
  std::vector<Diagnostic> Kept;
  for (const Diagnostic &Each : Judgement.Diagnostics) {
    auto First = std::find_if(
        Once.Diagnostics.begin(), Once.Diagnostics.end(),
        [&](const Diagnostic &Earlier) {
          const Frame *Here = Each.Where.subject(),
                      *There = Earlier.Where.subject();
          return Earlier.What == Each.What &&
                 (Each.What == Kind::WrongOutput || Each.What == Kind::Hang ||
                  (Here && There && Here->isSameCall(*There)));
        });
    const Diagnostic &Chosen =
        First == Once.Diagnostics.end() || Once.has(Each.id()) ? Each : *First;
    if (!hasId(Kept, Chosen.id()))
      Kept.push_back(Chosen);
  }
  Judgement.Diagnostics = std::move(Kept);
}

/// A trial that ends with its test has done only part of the command's work.
static bool isScoped(const Evidence &Case) {
  const ProcessLog &Process = Case.Process;
  return Process.Test || Case.Run.Config.ForksTests ||
         (Process.Exit && Process.Exit->How == protocol::ExitKind::TestEnded);
}

/// The output and the files.
void Judge::judgeResults(Evidence &Case, Verdict &Judgement) {
  const ProcessLog &Injected = Case.Process;
  // A script may ignore a failure that the program itself has reported.
  bool Reported =
      Injected.Exit && Injected.Exit->Status != UsualStatus[Injected.Key];
  auto Add = [&](std::optional<Fault> Bug) {
    return Bug && diagnose(Case, std::move(*Bug), Judgement);
  };
  bool HasEnded = !Judgement.Unjudged && (!Judgement.Died || Judgement.GaveUp);
  bool LostData = HasEnded && Add(Expected.judgeDataLoss(Case));
  if (HasEnded && (!Judgement.GaveUp || Strict))
    Add(Expected.judgeFileLeak(Case));
  if (Case.Run.Objection ||
      (!Judgement.GaveUp && !Reported && !Judgement.Unjudged && !LostData))
    Add(Expected.judge(Case));
  else if (Reported && Case.SparesTests && !Case.Run.Config.Persistent &&
           handoverOf(Case) == Handover::Concealed)
    Add(noticedByTest(Case));
}

Verdict Judge::judgeTrial(const Observation &Run, const Verdict *Once) {
  const ProcessLog *Injected = Run.Facts.injectedProcess();
  Verdict Judgement;
  // What a trial does after the supervisor's signal is not held against it.
  if (isForMemory(Run.Stopped) || endsAllWork(Run.Stopped)) {
    Judgement.Unjudged = Incomplete::stopped(Run.Stopped);
    Judgement.Result =
        isForMemory(Run.Stopped) ? Outcome::OverMemory : Outcome::Incomplete;
    return Judgement;
  }
  if (Run.Outside.Refused != Refusal::None) {
    Judgement.Unjudged = {Reason::CannotUndo, Run.Outside.RefusalDetail};
    Judgement.Result = Outcome::Incomplete;
    return Judgement;
  }
  if (!Injected) {
    Judgement.Unjudged =
        Run.Stopped != Stop::None
            ? Incomplete::stopped(Run.Stopped)
            : Incomplete{Run.Facts.Damaged ? Reason::RecordsDamaged
                                           : Reason::PointNotReached};
    Judgement.MissedPoint = true;
    settle(Judgement, Outcome::Incomplete);
    return Judgement;
  }
  Judgement = examine(Run, /*IsTrial=*/true);
  Evidence Case(Run, *Injected, Names);
  for (const StraySignal &Each : Run.Outside.StraySignals)
    diagnose(Case, judgeStraySignal(Case, Each), Judgement);
  // After a memory error, a hang or wrong output is only its consequence.
  bool IsSound = std::all_of(
      Judgement.Diagnostics.begin(), Judgement.Diagnostics.end(),
      [](const Diagnostic &Each) {
        return Each.What == Kind::Leak || Each.What == Kind::DescriptorLeak ||
               Each.What == Kind::LockHeld || Each.What == Kind::MismatchedFree;
      });
  IsSound &= !Judgement.Died || Judgement.OfTests.empty();
  if (IsSound && isHang(Run.Stopped))
    diagnose(Case, judgeHang(Case), Judgement);
  if (IsSound && Run.Stopped == Stop::None) {
    if (!Judgement.Died)
      Judgement.Unjudged = whyUnjudged(Run, Judgement);
    if (!isScoped(Case))
      judgeResults(Case, Judgement);
  }
  if (Once)
    keepFirstCause(Judgement, *Once);
  bool AsUsual = isScoped(Case) ? Injected->Exit && !Injected->Exit->Status
                                : Expected.hasCleanStatus(Run) &&
                                      Expected.hasCleanOutput(Run);
  // A framework keeps to itself whether the test has passed.
  if (Case.SparesTests && !Injected->Test && Run.Config.TestEnds[0])
    AsUsual = Injected->Return && !Injected->Return->Threw &&
              throws(Case.failedCalls()[0]);
  settle(Judgement, AsUsual ? Outcome::Recovered : Outcome::Handled);
  return Judgement;
}

} // namespace ot
