#ifndef OT_JUDGE_FAULT_H
#define OT_JUDGE_FAULT_H

#include "judge/Blame.h"
#include "symbols/Symbols.h"
#include "trial/Runner.h"

#include <algorithm>

namespace ot {

/// One thing that went wrong in one run.
struct Fault : Blame {
  Kind What = Kind::Crash;
  std::string Summary;
  Symptom Seen = Symptom::Other;
  /// Whether test code is known to have caused it.
  bool IsTests = false;
  /// For a leak: the block's owner was called only after the failures.
  bool HasLaterOwner = false;

  StackNote Where;
  std::vector<StackNote> Related;
  std::string Message;

  /// For one of the process's incidents, how many came before it.
  size_t EarlierIncidents = SIZE_MAX;
  /// For wrong output, the files that differ; the empty path stands for the
  /// standard output.
  std::set<std::string> WrongParts;

  std::string id() const;
};

/// The call whose status was ignored, if the fault came of going on after it.
Stack ignoredResultBehind(const Fault &Bug,
                          const std::vector<FailedCall> &Failures);

/// The records of one process in one run.
class Evidence {
public:
  Evidence(const Observation &Run, const ProcessLog &Process, Symbols &Names)
      : Run(Run), Process(Process),
        Failures(Process.Injections.empty() && Run.Facts.injectedProcess()
                     ? *Run.Facts.injectedProcess()
                     : Process),
        Names(Names) {}

  bool wasInjected() const { return !Failures.Injections.empty(); }
  /// How many of the failed calls are the points of the trial's chain.
  size_t chainLength() const {
    return std::clamp<size_t>(Failures.Injections.size(), 1,
                              std::max(Run.Config.Schedule.Length, 1U));
  }
  Fault faultAt(const RawPlace &Where, const char *Caption);
  /// Finds the fault's cause, and adds the note that explains it.
  /// `Allocation` is the context of the block that it is about, if any.
  void blame(Fault &Bug, Symptom What, std::vector<Stack> Others = {},
             const Origin *From = nullptr, uint64_t Allocation = 0);
  /// The stack of a call that the sandbox held; empty if none was recorded.
  Stack heldCall(CallTime When);
  /// Symbolized when first asked for.
  const std::vector<FailedCall> &failedCalls();

  const Observation &Run;
  const ProcessLog &Process;
  /// The process whose calls failed: this one, or one that it depends on.
  const ProcessLog &Failures;
  Symbols &Names;
  /// How many of the failed calls came before the fault that is being judged.
  size_t EarlierFailures = SIZE_MAX;
  /// What the test's call returned in the clean run, if that is known.
  std::optional<uint64_t> UsualResult;
  /// Whether faults that test code causes are set apart.
  bool SparesTests = Run.Config.Tests == protocol::TestMode::CodeUnderTest &&
                     !Names.testCode().empty();

private:
  std::vector<FailedCall> Failed;
};

} // namespace ot

#endif
