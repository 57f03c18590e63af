// Runs the command twice with nothing failed. That shows its points, how long
// it takes, and what a trial is compared with.
#ifndef OT_EXECUTION_CLEANRUNS_H
#define OT_EXECUTION_CLEANRUNS_H

#include "execution/RunnerPool.h"
#include "execution/Sharing.h"
#include "judge/Judge.h"

namespace ot {

class CleanRuns {
public:
  /// Fails if the command cannot be swept. `IgnoreArguments` is found out if it
  /// is not given.
  static CleanRuns run(const TrialOptions &Options, RunnerPool &Pool,
                       Symbols &Names, std::optional<bool> IgnoreArguments);

  /// Before the first trial of a test program.
  void findTestEnds();
  /// Runs the command a few more times, since output that depends on the time
  /// of day can be the same twice in a row.
  void recheckOutput();
  bool isRepeatedBy(const Observation &Run) const;

  /// If a run was stopped, nothing but the notes is of use.
  Stop Stopped = Stop::None;
  protocol::RunConfig Config;
  Observation First;
  std::vector<Log> Logs;
  /// What is wrong even with nothing failed.
  Verdict Faults;
  std::vector<std::string> Notes;
  /// A trial that exceeds the usual limits is run again with the generous ones.
  RunConditions Usual, Generous;
  /// After this, a trial that is in a known endless loop is stopped.
  double BriefCpuSeconds = 0;
  /// Of the quicker run.
  double Seconds = 0;
  Sharing Shared;
  Judge TrialJudge;

private:
  CleanRuns(const TrialOptions &Options, RunnerPool &Pool, Symbols &Names,
            bool IgnoreArguments, bool IncludesTests);
  Observation runOnce();
  void checkLikeInSuite(const Observation &Run) const;
  void accept(const Observation &Run);
  void learnOutput(const Observation &Run);
  void setConditions(const Observation &Second);

  const TrialOptions &Options;
  RunnerPool &Pool;
  Symbols &Names;
};

} // namespace ot

#endif
