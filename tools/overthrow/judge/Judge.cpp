#include "judge/Judge.h"

#include "judge/Blame.h"
#include "judge/Crashes.h"
#include "judge/ErrorPath.h"
#include "judge/Hangs.h"

#include <algorithm>
#include <sys/wait.h>

namespace ot {

constexpr const char *DamageWords =
    "the runtime's records were overwritten or too many";

const Charge *Verdict::find(Kind What) const {
  for (const Charge &Each : Charges)
    if (Each.What == What)
      return &Each;
  return nullptr;
}

static bool hasId(const std::vector<Charge> &Charges, const std::string &Id) {
  return std::any_of(Charges.begin(), Charges.end(),
                     [&](const Charge &Each) { return Each.id() == Id; });
}

bool Verdict::has(const std::string &Id) const { return hasId(Charges, Id); }

/// Returns false for a fault that the clean run has too.
bool Judge::charge(Evidence &Case, Fault Found,
                   std::vector<Charge> &Charges) const {
  std::string Id = Found.id();
  if (UsualFaults.count(Id))
    return false;
  if (hasId(Charges, Id))
    return true;
  Charge &Added = Charges.emplace_back(Charge{std::move(Found), {}});
  Added.ErrorPath = errorPathOf(Case, Added);
  if (Case.wasInjected() && Case.Failures.Test)
    Added.Test = Case.Failures.Test->Text;
  if (Case.wasInjected())
    for (size_t Index : {Added.Blamed, size_t{0}})
      Added.ByContext.emplace_back(Case.Failures.Injections[Index].Context,
                                   Case.failedCalls()[Index]);
  return true;
}

static Fault exitOnFailure(Evidence &Case) {
  Fault Found = Case.faultAt(Case.Process.Exit->Where);
  Found.Summary = fmt::format("the program gives up, with exit status {}",
                              Case.Process.Exit->Status);
  Found.Where.Before = "it exits in";
  Found.Cause = byCall(Found.Where.Frames);
  return Found;
}

/// A plain C test fails by an assert in the file that began it.
static bool isTestsOwnCheck(Evidence &Case, const Fault &Found) {
  if (Found.What != Kind::Assertion || !Case.wasInjected() ||
      !Case.Process.Test || Found.Cause.empty())
    return false;
  Stack Begun = Case.Names.resolve(Case.Process.Test->Frames);
  return std::any_of(Begun.begin(), Begun.end(), [&](const Frame &Each) {
    return !Each.File.empty() && Each.File == Found.Cause[0].File;
  });
}

/// As in a death test: a child dies with nothing failed in it, and either does
/// so on purpose or was forked by a test.
static bool isMeantToDie(Evidence &Case, const Incident &Death) {
  const ProcessLog &Process = Case.Process;
  return Death.EndsProcess && Process.Injections.empty() &&
         &Process != Case.Run.Facts.Processes.data() &&
         (Process.Test || (Death.OnPurpose && !Case.Run.Ended.Status));
}

void Judge::examineProcess(Evidence &Case, bool IsTrial, Verdict &Decided) {
  const ProcessLog &Process = Case.Process;
  bool FailedHere = !Process.Injections.empty();
  bool IsDamaged = false;
  size_t Incidents = 0;
  for (Incident &Each : judgeIncidents(Case)) {
    Each.Found.EarlierIncidents = Incidents++;
    Decided.Died |= Each.EndsProcess;
    bool IsHarmless = Each.Found.What == Kind::MismatchedFree;
    // With nothing failed, there is nothing to give up on. And after one memory
    // error, the next is most likely its consequence.
    if (isTestsOwnCheck(Case, Each.Found) || isMeantToDie(Case, Each))
      return;
    if (Each.OnPurpose && Case.wasInjected() && !Strict)
      Decided.GaveUp |= FailedHere;
    else if (!IsDamaged || IsHarmless)
      IsDamaged |= charge(Case, std::move(Each.Found), Decided.Charges) &&
                   !IsHarmless && Case.wasInjected();
    if (Each.EndsProcess)
      return;
  }
  if (FailedHere && Process.Exit && Process.Exit->Status &&
      Process.Exit->How == protocol::Departure::ExitBelowMain &&
      Process.Exit->Status != UsualStatus[Process.Key]) {
    Decided.GaveUp = true;
    if (Strict)
      charge(Case, exitOnFailure(Case), Decided.Charges);
  }
  // A program that is told to stop need not tidy up.
  if (Case.Run.Stopped != Stop::None && !isHang(Case.Run.Stopped))
    return;
  for (Fault &Found : judgeLeaks(Case, Usual))
    charge(Case, std::move(Found), Decided.Charges);
  if (IsTrial && Process.Checked) {
    for (Fault &Found : judgeHeld(Case, Usual))
      charge(Case, std::move(Found), Decided.Charges);
    for (Fault &Found : judgeReachable(Case, Usual))
      charge(Case, std::move(Found), Decided.Reachable);
  }
  if (Process.Checked && !Process.Checked->empty())
    Decided.Shortcoming = *Process.Checked;
}

Verdict Judge::examine(const Observation &Run, bool IsTrial) {
  Names.addModules(Run.Facts.Modules);
  Verdict Decided;
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Evidence Case(Run, Process, Names);
    examineProcess(Case, IsTrial, Decided);
  }
  int Status = Run.Ended.Status;
  if (Run.Stopped == Stop::None && !Decided.Died && WIFSIGNALED(Status) &&
      isCrashSignal(WTERMSIG(Status))) {
    static const ProcessLog Unknown;
    Evidence Case(Run, Unknown, Names);
    charge(Case, unrecordedCrash(Case, WTERMSIG(Status)), Decided.Charges);
    Decided.Died = true;
  }
  if (Run.Stopped != Stop::None && !(IsTrial && isHang(Run.Stopped)))
    Decided.Shortcoming = whyStopped(Run.Stopped);
  else if (Run.Facts.Damaged)
    Decided.Shortcoming = DamageWords;
  return Decided;
}

static void settle(Verdict &Decided, Outcome Otherwise) {
  Decided.Result = !Decided.Charges.empty()       ? Outcome::Faulty
                   : !Decided.Shortcoming.empty() ? Outcome::Incomplete
                   : Decided.GaveUp               ? Outcome::GaveUp
                                                  : Otherwise;
}

Verdict Judge::judgeAlone(const Observation &Run) {
  Verdict Decided = examine(Run, /*IsTrial=*/false);
  settle(Decided, Outcome::Recovered);
  return Decided;
}

Verdict Judge::acceptCleanRun(const Observation &Run) {
  Verdict Decided = judgeAlone(Run);
  for (const Charge &Each : Decided.Charges)
    UsualFaults.insert(Each.id());
  for (const ProcessLog &Process : Run.Facts.Processes) {
    Usual.add(Process);
    if (Process.Checked)
      EndInOrder.insert(Process.Key);
    if (Process.Exit)
      UsualStatus[Process.Key] = Process.Exit->Status;
  }
  return Decided;
}

/// For a trial that ran to its end with no process dying.
std::string Judge::shortcomingOf(const Observation &Run,
                                 const Verdict &Decided) const {
  int Status = Run.Ended.Status;
  if (WIFSIGNALED(Status) && !Expected.hasCleanStatus(Run))
    return "the trial was ended by " + signalName(WTERMSIG(Status));
  const ProcessLog &Injected = *Run.Facts.injectedProcess();
  if (Injected.Checked || !EndInOrder.count(Injected.Key))
    return Decided.Shortcoming;
  if (Run.Ended.KilledOrphans)
    return "the process with the failure outlived the command";
  // A failing status from an exit that the runtime does not see is giving up.
  return Status ? ""
                : "the process with the failure ended unseen, as by exec or a "
                  "signal";
}

/// What one failure shows is not charged anew to the failures after it.
static void keepFirstCause(Verdict &Decided, const Verdict &Once) {
  std::vector<Charge> Kept;
  for (const Charge &Each : Decided.Charges) {
    auto First = std::find_if(
        Once.Charges.begin(), Once.Charges.end(), [&](const Charge &Earlier) {
          const Frame *Here = Each.Where.subject(),
                      *There = Earlier.Where.subject();
          return Earlier.What == Each.What &&
                 (Each.What == Kind::WrongOutput || Each.What == Kind::Hang ||
                  (Here && There && Here->isSameCall(*There)));
        });
    const Charge &Chosen =
        First == Once.Charges.end() || Once.has(Each.id()) ? Each : *First;
    if (!hasId(Kept, Chosen.id()))
      Kept.push_back(Chosen);
  }
  Decided.Charges = std::move(Kept);
}

Verdict Judge::judgeTrial(const Observation &Run, const Verdict *Once) {
  const ProcessLog *Injected = Run.Facts.injectedProcess();
  Verdict Decided;
  // What a trial does after the supervisor's signal is not held against it.
  if (isForMemory(Run.Stopped) || endsAllWork(Run.Stopped)) {
    Decided.Shortcoming = whyStopped(Run.Stopped);
    Decided.Result =
        isForMemory(Run.Stopped) ? Outcome::OverMemory : Outcome::Incomplete;
    return Decided;
  }
  if (!Injected) {
    Decided.Shortcoming = Run.Stopped != Stop::None ? whyStopped(Run.Stopped)
                          : Run.Facts.Damaged
                              ? DamageWords
                              : "the trial did not reach its point again";
    Decided.MayDoBetter = true;
    settle(Decided, Outcome::Incomplete);
    return Decided;
  }
  Decided = examine(Run, /*IsTrial=*/true);
  Evidence Case(Run, *Injected, Names);
  // Other faults follow from a memory error.
  bool IsSound = std::all_of(
      Decided.Charges.begin(), Decided.Charges.end(), [](const Charge &Each) {
        return Each.What == Kind::Leak || Each.What == Kind::DescriptorLeak ||
               Each.What == Kind::LockHeld || Each.What == Kind::MismatchedFree;
      });
  if (IsSound && isHang(Run.Stopped))
    charge(Case, judgeHang(Case), Decided.Charges);
  if (IsSound && Run.Stopped == Stop::None) {
    if (!Decided.Died)
      Decided.Shortcoming = shortcomingOf(Run, Decided);
    // A script may ignore a failure that the program itself has reported.
    bool Reported =
        Injected->Exit && Injected->Exit->Status != UsualStatus[Injected->Key];
    // A run that ends with its test has only part of an answer.
    if (!Injected->Test && (Run.Objection || (!Decided.GaveUp && !Reported &&
                                              Decided.Shortcoming.empty())))
      if (std::optional<Fault> Wrong = Expected.judge(Case))
        charge(Case, std::move(*Wrong), Decided.Charges);
  }
  if (Once)
    keepFirstCause(Decided, *Once);
  bool AsUsual = Injected->Test ? Injected->Exit && !Injected->Exit->Status
                                : Expected.hasCleanStatus(Run) &&
                                      Expected.hasCleanOutput(Run);
  settle(Decided, AsUsual ? Outcome::Recovered : Outcome::Handled);
  return Decided;
}

} // namespace ot
