#ifndef OT_JUDGE_FAULT_H
#define OT_JUDGE_FAULT_H

#include "report/Report.h"
#include "symbols/Symbols.h"
#include "trial/Runner.h"

namespace ot {

/// One thing that went wrong in one run.
struct Fault {
  Kind What = Kind::Crash;
  std::string Summary;
  /// The places that make it this bug and no other. They follow from the one
  /// run alone, so that any part of a sweep gives it the same id.
  Stack Cause;
  /// For a cause that several error paths share: the call where this one
  /// starts.
  Stack Dropper;
  Scene Where;
  std::vector<Scene> Related;
  std::string Message;
  /// Which of the process's failed calls brought it about.
  size_t Blamed = 0;
  /// For one of the process's incidents, how many came before it.
  size_t EarlierIncidents = SIZE_MAX;

  std::string id() const;
};

/// One process of one run, as the checks see it.
class Evidence {
public:
  Evidence(const Observation &Run, const ProcessLog &Process, Symbols &Names)
      : Run(Run), Process(Process),
        Failures(Process.Injections.empty() && Run.Facts.injectedProcess()
                     ? *Run.Facts.injectedProcess()
                     : Process),
        Names(Names) {}

  bool wasInjected() const { return !Failures.Injections.empty(); }
  /// A fault at that place, put down to the last failed call.
  Fault faultAt(const RawPlace &Where);
  /// Symbolized when first asked for.
  const std::vector<FailedCall> &failedCalls();

  const Observation &Run;
  const ProcessLog &Process;
  /// The process whose calls failed: this one, or one that it depends on.
  const ProcessLog &Failures;
  Symbols &Names;

private:
  std::vector<FailedCall> Failed;
};

} // namespace ot

#endif
