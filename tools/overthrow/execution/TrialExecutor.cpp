#include "execution/TrialExecutor.h"

#include "execution/TrialOptions.h"

namespace ot {

TrialExecutor::TrialExecutor(const TrialOptions &Options,
                             std::optional<bool> IgnoreArguments)
    : Options(Options), Pool(Options),
      Clean(CleanRuns::run(Options, Pool, Names, IgnoreArguments)),
      Retries(Options.Timeout.has_value()) {}

Trial TrialExecutor::run(size_t Worker, const protocol::RunConfig &Config,
                         const Verdict *Once) {
  Trial Result;
  for (std::optional Next = Attempt::Usual; Next;
       Next = Retries.after(*Next, Result, Pool.size() > 1)) {
    RunConditions How = Next == Attempt::Usual ? Clean.Usual : Clean.Generous;
    How.Alone = Next == Attempt::Alone;
    Result = judge(Pool.run(Worker, Config, How), Once);
  }
  return Result;
}

Trial TrialExecutor::judge(const Observation &Run, const Verdict *Once) {
  std::lock_guard Guard(JudgeMutex);
  return {Run.Config, Run.Stopped, Clean.TrialJudge.judgeTrial(Run, Once),
          Run.Facts.LaterCalls > 0, Run.Ended.Status};
}

std::string TrialExecutor::replayFor(const protocol::RunConfig &Config) const {
  return Pool.Stdin.supplyTo(replayCommand(Config, Options));
}

} // namespace ot
