// Decides what a run shows. For one thread at a time.
#ifndef OT_JUDGE_JUDGE_H
#define OT_JUDGE_JUDGE_H

#include "judge/ExpectedOutput.h"
#include "judge/Leaks.h"
#include "report/Sources.h"

namespace ot {

/// A fault, with what led to it.
struct Diagnostic : Fault {
  /// The failed call that is blamed, and the first if that is another. For a
  /// chain, its calls in order come first.
  std::vector<FailedCall> Injected = {};
  uint64_t Chain = 1;
  bool Persistent = false;
  std::optional<std::string> Test = {};
  /// As in TestName.
  std::string Selector = {};
  std::vector<PathStep> ErrorPath = {};
  /// The call whose ignored result led to it, if there is one.
  Stack IgnoredAt = {};
};

struct Verdict {
  Outcome Result = Outcome::Recovered;
  std::vector<Diagnostic> Diagnostics;
  /// What test code causes does not make the trial faulty.
  std::vector<Diagnostic> OfTests, Reachable;
  /// Why it was not judged in full, if so.
  std::optional<Incomplete> Unjudged;
  /// Whether a process died, or a signal ended the command.
  bool Died = false;
  bool GaveUp = false;
  /// Whether it never reached its point, as happens when threads race.
  bool MissedPoint = false;

  const Diagnostic *find(Kind What) const;
  bool has(const std::string &Id) const;
  /// Sets the result, to `Otherwise` if nothing worse is known.
  void settle(Outcome Otherwise);
};

class Judge {
public:
  /// If `Strict`, giving up on purpose is a fault.
  explicit Judge(Symbols &Names, bool Strict = false)
      : Names(Names), Strict(Strict) {}

  /// A run with nothing to compare it with.
  Verdict judgeAlone(const Observation &Run);
  /// What the clean run does is not held against later trials.
  Verdict acceptCleanRun(const Observation &Run);
  /// `Once` is the verdict on failing fewer of the same calls, if that is
  /// known.
  Verdict judgeTrial(const Observation &Run, const Verdict *Once = nullptr);

  ExpectedOutput &expected() { return Expected; }
  const ExpectedOutput &expected() const { return Expected; }

private:
  Verdict examine(const Observation &Run, bool IsTrial);
  void examineProcess(Evidence &Case, bool IsTrial, Verdict &Judgement);
  std::optional<Incomplete> whyUnjudged(const Observation &Run,
                                        const Verdict &Judgement) const;
  bool hasTestFailed(Evidence &Case, const Verdict &Judgement);
  void judgeResults(Evidence &Case, Verdict &Judgement);
  Evidence evidenceOf(const Observation &Run, const ProcessLog &Process);
  void learnTemporaryFiles(const Observation &Clean);
  bool diagnose(Evidence &Case, Fault Bug, Verdict &Judgement);
  bool addTo(std::vector<Diagnostic> &Diagnostics, Evidence &Case, Fault Bug);

  Symbols &Names;
  bool Strict;
  Sources Files;
  ExpectedOutput Expected;
  Leftovers Usual;
  std::set<std::string> UsualFaults;
  /// By context, as in ContextFacts.
  std::map<uint64_t, uint64_t> UsualResults;
  /// Where the code under test makes the files that it removes itself.
  std::set<std::string> TemporaryFileSites;
  /// The processes of the clean run that got as far as the checks at their end.
  std::set<uint64_t> CheckedProcesses;
  std::map<uint64_t, uint64_t> UsualStatus;
};

} // namespace ot

#endif
