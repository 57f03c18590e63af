#include "execution/TrialExecutor.h"

#include "execution/TrialOptions.h"

namespace ot {

TrialExecutor::TrialExecutor(const TrialOptions &Options, RunnerPool &Pool,
                             std::optional<bool> IgnoreArguments)
    : Options(Options), Pool(Pool),
      OwnNames(Options.InSuite && Options.InSuite->Names
                   ? Options.InSuite->Names
                   : std::make_shared<Symbols>()),
      Names(*OwnNames),
      Clean(CleanRuns::run(Options, Pool, Names, IgnoreArguments)),
      Retries(Options.Timeout.has_value()) {}

Trial TrialExecutor::run(size_t Worker, const protocol::RunConfig &Config,
                         const Verdict *Once) {
  Trial Result;
  for (std::optional Next = Retries.first(); Next;
       Next = Retries.after(*Next, Result, Pool.size() > 1)) {
    RunConditions How = Next <= Attempt::Usual ? Clean.Usual : Clean.Generous;
    if (Next == Attempt::Brief)
      How.Limits.CpuSeconds = Clean.BriefCpuSeconds;
    Result = judge(Pool.run(Next == Attempt::Alone ? RunnerPool::Alone : Worker,
                            Config, How),
                   Once);
  }
  return Result;
}

Trial TrialExecutor::judge(const Observation &Run, const Verdict *Once) {
  std::lock_guard Guard(JudgeMutex);
  RefusedServers.insert(Run.Outside.RefusedServers.begin(),
                        Run.Outside.RefusedServers.end());
  return {Run.Config,
          Run.Stopped,
          Clean.TrialJudge.judgeTrial(Run, Once),
          Run.Facts.LaterCalls > 0,
          Run.Ended.Status,
          Run.Outside.Refused != Refusal::None,
          newContexts(Run.Facts)};
}

bool TrialExecutor::startSideBySide(size_t Wanted) {
  const Sharing &Plan = Clean.Shared;
  if (!Plan.Conflict.empty() && !Plan.ViewsWouldDo)
    return false;
  try {
    Pool.makeWorkers(Wanted, Plan.SideBySide);
    // A view is not in every way like the real folder.
    return Plan.Conflict.empty() ||
           Clean.isRepeatedBy(Pool.run(0, Clean.Config, Clean.Usual));
  } catch (const SandboxRefused &) {
    // Many systems allow no namespaces, and then the journal does it all.
    return false;
  }
}

std::string TrialExecutor::startWorkers(size_t Wanted) {
  const Sharing &Plan = Clean.Shared;
  if (Wanted > 1 && startSideBySide(Wanted))
    return "";
  SandboxConfig Single;
  Single.Servers = Plan.SideBySide.Servers;
  Single.Signalled = Plan.SideBySide.Signalled;
  Pool.makeWorkers(1, Single);
  return Wanted > 1 ? Plan.Conflict : "";
}

std::string TrialExecutor::replayFor(const protocol::RunConfig &Config,
                                     const std::string &Selector) const {
  return Pool.Stdin.supplyTo(replayCommand(Config, Options, Selector));
}

} // namespace ot
