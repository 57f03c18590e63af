// Runs trials and has them judged against the clean runs. Each thread may use a
// worker of its own.
#ifndef OT_EXECUTION_TRIALEXECUTOR_H
#define OT_EXECUTION_TRIALEXECUTOR_H

#include "execution/CleanRuns.h"
#include "execution/RetryPolicy.h"

namespace ot {

class TrialExecutor {
public:
  /// Does the clean runs.
  TrialExecutor(const TrialOptions &Options, RunnerPool &Pool,
                std::optional<bool> IgnoreArguments = {});

  /// In a fresh process, and again if the verdict is in doubt. `Once` is as for
  /// Judge::judgeTrial.
  Trial run(size_t Worker, const protocol::RunConfig &Config,
            const Verdict *Once = nullptr);
  Trial judge(const Observation &Run, const Verdict *Once = nullptr);
  /// Makes that many workers if trials can run side by side, and otherwise one.
  /// Returns why they cannot.
  std::string startWorkers(size_t Wanted);
  std::string replayFor(const protocol::RunConfig &Config,
                        const std::string &Selector) const;

  const TrialOptions &Options;
  RunnerPool &Pool;
  std::shared_ptr<Symbols> OwnNames;
  Symbols &Names;
  CleanRuns Clean;
  RetryPolicy Retries;
  /// The addresses that trials were kept from.
  std::set<std::string> RefusedServers;

private:
  bool startSideBySide(size_t Wanted);

  std::mutex JudgeMutex;
};

} // namespace ot

#endif
