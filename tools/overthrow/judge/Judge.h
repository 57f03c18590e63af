// Decides what a run shows. For one thread at a time.
#ifndef OT_JUDGE_JUDGE_H
#define OT_JUDGE_JUDGE_H

#include "judge/Leaks.h"

namespace ot {

/// A fault, with the failed calls behind it, the one to show first.
struct Charge : Fault {
  std::vector<std::pair<uint64_t, FailedCall>> ByContext;
};

struct Verdict {
  Outcome Result = Outcome::Recovered;
  std::vector<Charge> Charges;
  /// Why it was not judged in full, if so.
  std::string Shortcoming;
  /// Whether a process died, or a signal ended the command.
  bool Died = false;
};

class Judge {
public:
  explicit Judge(Symbols &Names) : Names(Names) {}

  /// A run with nothing to compare it with.
  Verdict judgeAlone(const Observation &Run);
  /// What the clean run does is not held against later trials.
  Verdict acceptCleanRun(const Observation &Run);
  Verdict judgeTrial(const Observation &Run);

private:
  void examine(Evidence &Case, bool &GaveUp, Verdict &Decided);
  void charge(Evidence &Case, Fault Found, Verdict &Decided) const;

  Symbols &Names;
  std::optional<Observation> Clean;
  UsualLeaks Leaks;
  std::set<std::string> UsualFaults;
};

} // namespace ot

#endif
