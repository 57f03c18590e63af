#include "execution/RunnerPool.h"

#include "trial/Variables.h"

#include <sys/wait.h>

namespace ot {

RunnerPool::RunnerPool(const TrialOptions &Options)
    : Resources(Options.Bounds), Compared(Options.ComparedFiles),
      Options(Options) {
  grow(1);
}

void RunnerPool::grow(size_t Workers) {
  while (size() < Workers)
    Runners.emplace_back(Options.Command, trialEnvironment(), Resources);
}

Job RunnerPool::makeJob(int Input, const RunConditions &How) const {
  Job Work;
  Work.Command.Streams[0] = Input;
  Work.Command.LingerSeconds = How.LingerSeconds;
  Work.Limits = How.Limits;
  Work.Echo = How.Echo;
  Work.KeepsAllOutput = !Options.JudgeCommand.empty();
  return Work;
}

void RunnerPool::finishInput(const protocol::RunConfig &Config,
                             const RunConditions &How) {
  if (Stdin.isUnfinished())
    Stdin.finishBy(
        [&](int Pipe) { Runners[0].run(Config, makeJob(Pipe, How)); });
}

Observation RunnerPool::run(size_t Worker, const protocol::RunConfig &Config,
                            const RunConditions &How, Writes *Written) {
  std::unique_lock Entering(Turnstile);
  std::unique_lock Exclusive(Running, std::defer_lock);
  std::shared_lock Shared(Running, std::defer_lock);
  How.Alone ? Exclusive.lock() : Shared.lock();
  Entering.unlock();

  Descriptor Input = Stdin.open();
  Job Work = makeJob(Input.get(), How);
  std::optional<WriteWatch> Watch;
  if (Written)
    Work.Command.Watcher = Watch.emplace().descriptor();
  Compared.remove();
  Observation Run = Runners[Worker].run(Config, Work);
  if (Written)
    *Written = Watch->finish();
  Compared.read(Run);
  int Status = Run.Ended.Status;
  if (!Options.JudgeCommand.empty() && Run.Stopped == Stop::None &&
      WIFEXITED(Status) && Status == How.JudgedStatus.value_or(Status))
    Runners[Worker].consultJudge(Options.JudgeCommand, Run);
  if (Files && (How.Alone || size() == 1))
    Files->restore();
  return Run;
}

Stop RunnerPool::runForking(size_t Worker, const protocol::RunConfig &Config,
                            const RunConditions &How, ForkQueue &Queue) {
  Descriptor Input = Stdin.open();
  Stop Stopped = Runners[Worker]
                     .runForking(Config, makeJob(Input.get(), How), Queue)
                     .Stopped;
  if (size() == 1)
    Files->restore();
  return Stopped;
}

} // namespace ot
