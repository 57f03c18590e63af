// Decides what a run shows. For one thread at a time.
#ifndef OT_JUDGE_JUDGE_H
#define OT_JUDGE_JUDGE_H

#include "judge/Answers.h"
#include "judge/Leaks.h"

namespace ot {

/// A fault, with the failed calls behind it, the one to show first.
struct Charge : Fault {
  std::vector<std::pair<uint64_t, FailedCall>> ByContext;
  std::optional<std::string> Test = {};
  std::vector<PathStep> ErrorPath = {};
};

struct Verdict {
  Outcome Result = Outcome::Recovered;
  std::vector<Charge> Charges;
  std::vector<Charge> Reachable;
  /// Why it was not judged in full, if so.
  std::string Shortcoming;
  /// Whether a process died, or a signal ended the command.
  bool Died = false;
  bool GaveUp = false;
  /// Whether it missed its point, which another try may reach.
  bool MayDoBetter = false;

  const Charge *find(Kind What) const;
  bool has(const std::string &Id) const;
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
  /// `Once` is the verdict on failing the same point once, if that is known.
  Verdict judgeTrial(const Observation &Run, const Verdict *Once = nullptr);

  Answers &answers() { return Expected; }

private:
  Verdict examine(const Observation &Run, bool IsTrial);
  void examineProcess(Evidence &Case, bool IsTrial, Verdict &Decided);
  std::string shortcomingOf(const Observation &Run,
                            const Verdict &Decided) const;
  bool charge(Evidence &Case, Fault Found, std::vector<Charge> &Charges) const;

  Symbols &Names;
  bool Strict;
  Answers Expected;
  Leftovers Usual;
  std::set<std::string> UsualFaults;
  /// The processes of the clean run that got as far as the checks at their end.
  std::set<uint64_t> EndInOrder;
  std::map<uint64_t, uint64_t> UsualStatus;
};

} // namespace ot

#endif
