// The runners of a sweep, and what their runs share: the limits on memory and
// time, and the standard input. Every run's changes to files are undone.
#ifndef OT_EXECUTION_RUNNERPOOL_H
#define OT_EXECUTION_RUNNERPOOL_H

#include "execution/TrialOptions.h"
#include "supervisor/Input.h"
#include "trial/Runner.h"

#include <deque>
#include <shared_mutex>

namespace ot {

struct RunConditions {
  Timeouts Limits;
  /// How long processes that outlive the command are waited for.
  double LingerSeconds = 1;
  /// The user's judge sees only runs with this status, if it is set.
  std::optional<int> JudgedStatus;
  /// Whether the user sees the output.
  bool Echo = false;
  bool KeepsAllOutput = false;
  /// Sees the run while its files are there, and says whether they stay.
  std::function<bool(const Observation &)> KeepsFiles;
};

/// Each worker is for one thread at a time.
class RunnerPool {
public:
  /// In place of a worker: on the real files, while no other run goes on.
  static constexpr size_t Alone = SIZE_MAX;
  /// In place of a worker: in a pass that all share, while no other run goes
  /// on.
  static constexpr size_t Together = SIZE_MAX - 1;

  /// Fails if there can be no sandbox, unless the user wants none.
  explicit RunnerPool(const TrialOptions &Options);

  size_t size() const { return Workers.size(); }
  /// It forks, so call it while no other thread runs. Throws SandboxRefused.
  void makeWorkers(size_t Count, const SandboxConfig &Config);

  Observation run(size_t Worker, const protocol::RunConfig &Config,
                  const RunConditions &How);
  /// The queue has a handler for each worker that takes part.
  Stop runForking(size_t Worker, const protocol::RunConfig &Config,
                  const RunConditions &How, ForkQueue &Queue);
  /// As Runner::runPausing, on the real files. The run is undone.
  Observation
  runPausing(const std::function<void(Runner &, Channel &, const ResultSoFar &)>
                 &OnLaunch);
  void setTestCode(const TestCode &Tests) { TestFiles = Tests.fileHashes(); }
  int innerSandboxes() const { return Latch.Writer.get(); }
  /// If the standard input is a pipe that is still open, runs the command once
  /// to learn how much of it is read.
  void finishInput(const protocol::RunConfig &Config, const RunConditions &How);
  /// If a clean run has changed files, runs it once more and keeps its changes.
  /// Returns false if that run was stopped, and so undone.
  /// A run that is not `IsUsual` is first tried again.
  bool
  leavePlainRun(const std::function<bool(const Observation &)> &IsUsual = {});
  /// Has the file written if this process is killed.
  void writeOnDeath(const std::string &Path, const std::string &Contents);

  Governor Resources;
  Input Stdin;
  /// As in protocol::KnownContexts. It may change only while nothing runs.
  std::vector<uint64_t> KnownContexts;

private:
  std::unique_ptr<Runner> makeRunner(SandboxConfig Config);
  Job makeJob(int Input, const RunConditions &How) const;

  const TrialOptions &Options;
  std::shared_ptr<PlanServer> Rules;
  Pipe Latch;
  std::vector<uint32_t> TestFiles;
  std::unique_ptr<Runner> Main;
  std::vector<std::unique_ptr<Runner>> Workers;
  std::optional<std::pair<protocol::RunConfig, RunConditions>> PlainRun;
  /// Shared by all runs, and held exclusively by one that must run alone. The
  /// turnstile keeps the others from starving that one.
  std::shared_mutex Running;
  std::mutex Turnstile;
};

} // namespace ot

#endif
