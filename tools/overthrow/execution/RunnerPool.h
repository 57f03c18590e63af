// The workers that run the command, and what their runs share: the limits on
// memory and time, the standard input and the files.
#ifndef OT_EXECUTION_RUNNERPOOL_H
#define OT_EXECUTION_RUNNERPOOL_H

#include "execution/TrialOptions.h"
#include "sandbox/OutputFiles.h"
#include "sandbox/Workspace.h"
#include "supervisor/Input.h"

#include <deque>
#include <shared_mutex>

namespace ot {

struct RunConditions {
  Timeouts Limits;
  /// How long processes that outlive the command are waited for.
  double LingerSeconds = 1;
  /// The user's judge sees only runs with this status, if it is set.
  std::optional<int> JudgedStatus;
  /// Whether no other run may go on meanwhile.
  bool Alone = false;
  /// Whether the user sees the output.
  bool Echo = false;
};

/// Each worker is for one thread at a time.
class RunnerPool {
public:
  explicit RunnerPool(const TrialOptions &Options);

  size_t size() const { return Runners.size(); }
  /// It forks, so call it while no other thread runs.
  void grow(size_t Workers);

  Observation run(size_t Worker, const protocol::RunConfig &Config,
                  const RunConditions &How, Writes *Written = nullptr);
  Stop runForking(size_t Worker, const protocol::RunConfig &Config,
                  const RunConditions &How, ForkQueue &Queue);
  /// If the standard input is a pipe that is still open, runs the command once
  /// to learn how much of it is read.
  void finishInput(const protocol::RunConfig &Config, const RunConditions &How);

  Governor Resources;
  Input Stdin;
  OutputFiles Compared;
  /// Set once the clean runs have shown what the command writes.
  std::optional<Workspace> Files;

private:
  Job makeJob(int Input, const RunConditions &How) const;

  const TrialOptions &Options;
  std::deque<Runner> Runners;
  /// Shared by all runs, and held exclusively by one that must run alone. The
  /// turnstile keeps the others from starving that one.
  std::shared_mutex Running;
  std::mutex Turnstile;
};

} // namespace ot

#endif
