// The part of the judge that compares a trial with the clean runs.
#include "judge/Judge.h"

#include "judge/Hangs.h"
#include "judge/Incidents.h"
#include "judge/Responsibility.h"
#include "judge/StackSearch.h"
#include "support/Status.h"

#include <algorithm>

namespace ot {

using Reason = IncompleteReason;

static Fault noticedByTest(Evidence &Case) {
  Fault Bug;
  Bug.What = Kind::WrongOutput;
  Bug.Summary = "the call reports no error, and the test fails";
  Case.blame(Bug, Symptom::WrongOutput);
  Bug.Where = std::exchange(Bug.Related, {}).at(0);
  return Bug;
}

/// For a trial that ran to its end with no process dying.
std::optional<Incomplete> Judge::whyUnjudged(const Observation &Run,
                                             const Verdict &Judgement) const {
  int Status = Run.Ended.Status;
  if (signalOf(Status) && !Expected.hasCleanStatus(Run))
    return Incomplete{Reason::Signalled, signalName(signalOf(Status))};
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

/// A persistent trial or a chain may show the same fault as fewer failures did,
/// blamed on a later one. It keeps the cause that those had.
static void keepFirstCause(Verdict &Judgement, const Verdict &Once,
                           bool IsChain) {
  Verdict Kept;
  for (const Diagnostic &Each : Judgement.Diagnostics) {
    bool HasSameId = Once.has(Each.id());
    auto First = std::find_if(Once.Diagnostics.begin(), Once.Diagnostics.end(),
                              [&](const Diagnostic &Earlier) {
                                if (Earlier.Persistent > Each.Persistent)
                                  return false;
                                if (HasSameId)
                                  return IsChain && Earlier.id() == Each.id();
                                return Earlier.What == Each.What &&
                                       (Each.What == Kind::WrongOutput ||
                                        Each.What == Kind::Hang ||
                                        Each.Where.isSamePlace(Earlier.Where));
                              });
    const Diagnostic &Chosen = First == Once.Diagnostics.end() ? Each : *First;
    if (!Kept.has(Chosen.id()))
      Kept.Diagnostics.push_back(Chosen);
  }
  Judgement.Diagnostics = std::move(Kept.Diagnostics);
}

/// A trial that ends with its test has done only part of the command's work.
static bool isScoped(const Evidence &Case) {
  const ProcessLog &Process = Case.Process;
  return Process.Test || Case.Run.Config.ForksTests ||
         (Process.Exit && Process.Exit->How == protocol::ExitKind::TestEnded);
}

bool Judge::hasTestFailed(Evidence &Case, const Verdict &Judgement) {
  const ProcessLog &Process = Case.Process;
  if (!Process.Exit)
    // Check ends a test that fails with a call of its own.
    return Judgement.Died || (Case.Run.Config.ForksTests && Process.Return);
  return Process.Exit->How != protocol::ExitKind::TestEnded &&
         Process.Exit->Status != UsualStatus[Process.Key];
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
  if (!Injected || Injected->Injections.size() < Run.Config.Schedule.Length) {
    Judgement.Unjudged =
        Run.Stopped != Stop::None
            ? Incomplete::stopped(Run.Stopped)
            : Incomplete{Run.Facts.Damaged ? Reason::RecordsDamaged
                                           : Reason::PointNotReached};
    Judgement.MissedPoint = true;
    Judgement.settle(Outcome::Incomplete);
    return Judgement;
  }
  Judgement = examine(Run, /*IsTrial=*/true);
  Evidence Case = evidenceOf(Run, *Injected);
  for (const StraySignal &Each : Run.Outside.StraySignals)
    diagnose(Case, judgeStraySignal(Case, Each), Judgement);
  // After a memory error, a hang or wrong output is only its consequence.
  bool IsSound = std::all_of(
      Judgement.Diagnostics.begin(), Judgement.Diagnostics.end(),
      [](const Diagnostic &Each) {
        return Each.What == Kind::Leak || Each.What == Kind::DescriptorLeak ||
               Each.What == Kind::LockHeld || Each.What == Kind::MismatchedFree;
      });
  if (IsSound && Case.SparesTests && !Run.Config.Persistent &&
      Run.Stopped == Stop::None && hasTestFailed(Case, Judgement) &&
      handoverOf(Case) == Handover::Concealed)
    diagnose(Case, noticedByTest(Case), Judgement);
  IsSound &= !Judgement.Died || Judgement.OfTests.empty();
  if (IsSound && isHang(Run.Stopped))
    diagnose(Case, judgeHang(Case, Usual), Judgement);
  if (IsSound && Run.Stopped == Stop::None) {
    if (!Judgement.Died)
      Judgement.Unjudged = whyUnjudged(Run, Judgement);
    if (!isScoped(Case))
      judgeResults(Case, Judgement);
  }
  if (Once)
    keepFirstCause(Judgement, *Once, Run.Config.Schedule.Length > 1);
  bool AsUsual = isScoped(Case) ? Injected->Exit && !Injected->Exit->Status
                                : Expected.hasCleanStatus(Run) &&
                                      Expected.hasCleanOutput(Run);
  // A framework keeps to itself whether the test has passed.
  if (Case.SparesTests && !Injected->Test && Run.Config.TestEnds[0])
    AsUsual = Injected->Return && !Injected->Return->Threw &&
              throws(Case.failedCalls()[0]);
  Judgement.settle(AsUsual && Judgement.OfTests.empty() ? Outcome::Recovered
                                                        : Outcome::Handled);
  return Judgement;
}

} // namespace ot
