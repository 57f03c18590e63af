// Runs a suite as its runner does. A run can stop at each instrumented process,
// which is then run by itself among the files as they are at that moment.
#ifndef OT_SUITE_SUITERUNS_H
#define OT_SUITE_SUITERUNS_H

#include "execution/RunnerPool.h"
#include "suite/TestProcess.h"
#include "symbols/Symbols.h"

namespace ot {

/// A process that waits at its start, with all its ancestors stopped.
struct PausedProcess : TestProcess {
  std::string Test = {};
  /// From LaunchCounter.
  uint64_t Id = 0;
  std::string Name = {};
  SuiteSetting Setting = {};
  /// What the suite has done to files so far.
  std::function<Effects()> ChangesSoFar = {};

  /// Makes the options those of this process.
  void applyTo(TrialOptions &Options) const {
    Options.Command = Command;
    Options.InSuite = Setting;
  }
};

class SuiteRuns {
public:
  /// Runs the command once, to see what it starts.
  SuiteRuns(const TrialOptions &Options, RunnerPool &Pool);

  /// False for a script whose programs make sense only together, and for a mere
  /// wrapper of one program.
  bool isSuite() const;
  size_t size() const { return Survey.Facts.Processes.size(); }
  const TestCode &testCode();

  /// Runs the suite and undoes it. `Visit` is called in the process's folder,
  /// and returns whether to go on.
  Stop visitProcesses(const std::function<bool(const PausedProcess &)> &Visit);

  /// Whether the process can be run as it was once the suite is over. `Own` is
  /// what it does.
  bool outlastsSuite(const PausedProcess &Process, const Effects &Own) const;

  Observation Survey;

private:
  bool handOver(Runner &On, const JobResult &SoFar, PausedProcess Process,
                const std::function<bool(const PausedProcess &)> &Visit);

  const TrialOptions &Options;
  RunnerPool &Pool;
  Symbols Programs;
  std::optional<TestCode> Tests;
  /// Starting a symbolizer takes longer than most tests do.
  std::shared_ptr<Symbols> LatestNames;
  std::string LatestProgram;
  bool BuildsPrograms = false;
  /// By the ids of the processes whose end was seen.
  std::map<uint64_t, int> Statuses;
};

/// Whether the command might be a suite, as far as can be told without a run.
bool mayBeSuite(const TrialOptions &Options);

} // namespace ot

#endif
