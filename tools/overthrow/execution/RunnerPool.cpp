#include "execution/RunnerPool.h"

#include "support/Error.h"
#include "support/Status.h"
#include "trial/Variables.h"

namespace ot {

static bool isEmulated(const ProcessLog &Process) {
  return needsEmulator(Process.Executable);
}

RunnerPool::RunnerPool(const TrialOptions &Options)
    : Resources(Options.Bounds),
      Stdin(Options.InSuite       ? Input(Options.InSuite->Stdin)
            : Options.SharedInput ? Input(Options.SharedInput->source())
                                  : Input()),
      Options(Options), Rules(servePlan(Options.Planned)) {
  SandboxConfig Config;
  // It costs time, and only the clean run's reads are needed.
  Config.WatchesReads = true;
  Config.InnerSandboxes = Latch.Reader.get();
  try {
    Main = makeRunner(Config);
  } catch (const SandboxRefused &Error) {
    fail<SandboxRefused>(
        "this system cannot protect your files from the trials: {}. To go "
        "ahead anyway, on a copy of any files that matter, add --no-sandbox",
        Error.what());
  }
}

std::unique_ptr<Runner> RunnerPool::makeRunner(SandboxConfig Config) {
  Config.ExemptFolder = Options.ProfileFolder;
  if (Options.InSuite)
    Config.SharedDescriptors = {Options.InSuite->OuterSandbox};
  auto Made = std::make_unique<Runner>(
      Options.Command,
      trialEnvironment(Options.InSuite ? Options.InSuite->Variables
                                       : Environment()),
      Resources, Options.NoSandbox ? std::nullopt : std::optional(Config));
  Made->KnownContexts = &KnownContexts;
  Made->Rules = Rules;
  return Made;
}

void RunnerPool::makeWorkers(size_t Count, const SandboxConfig &Config) {
  for (Workers.clear(); size() < Count;)
    Workers.push_back(makeRunner(Config));
}

Job RunnerPool::makeJob(int Input, const RunConditions &How) const {
  Job Work;
  Work.Command.Streams[0] = Input;
  Work.Command.LingerSeconds = How.LingerSeconds;
  Work.Limits = How.Limits;
  Work.Echo = How.Echo;
  Work.KeepsAllOutput = How.KeepsAllOutput || !Options.JudgeCommand.empty();
  return Work;
}

void RunnerPool::finishInput(const protocol::RunConfig &Config,
                             const RunConditions &How) {
  if (Stdin.isUnfinished())
    Stdin.finishBy([&](int Pipe) { Main->run(Config, makeJob(Pipe, How)); });
  Main->finishFiles(/*Keeps=*/false);
}

Observation RunnerPool::run(size_t Worker, const protocol::RunConfig &Config,
                            const RunConditions &How) {
  std::unique_lock Entering(Turnstile);
  std::unique_lock Exclusive(Running, std::defer_lock);
  std::shared_lock Shared(Running, std::defer_lock);
  Worker == Alone ? Exclusive.lock() : Shared.lock();
  Entering.unlock();

  Runner &On = Worker == Alone ? *Main : *Workers[Worker];
  // With no sandbox to see them written, an old copy must not pass for new.
  if (Options.NoSandbox)
    for (const std::string &Path : Options.comparedPaths())
      std::remove(Path.c_str());
  Descriptor Input = Stdin.open();
  On.TestFiles = TestFiles;
  Observation Run = On.run(Config, makeJob(Input.get(), How));
  // Another Wine's server would change files unseen.
  if (Config.Kind != protocol::Mode::Trial &&
      std::any_of(Run.Facts.Processes.begin(), Run.Facts.Processes.end(),
                  isEmulated) &&
      !startsEmulator(Options.Command))
    fail(
        "a Windows program can be swept only by itself, as in: overthrow sweep "
        "-- wine program.exe");
  if (Options.NoSandbox)
    for (const std::string &Path : Options.comparedPaths())
      Run.Outside.Files[Path].After = FileState::read(Path);
  bool IsFinished =
      Run.Stopped == Stop::None && Run.Outside.Refused == Refusal::None;
  bool Keeps = How.KeepsFiles && How.KeepsFiles(Run);
  int Status = Run.Ended.Status;
  if (Keeps)
    On.finishFiles(Keeps);
  if (!Options.JudgeCommand.empty() && IsFinished && !signalOf(Status) &&
      Status == How.JudgedStatus.value_or(Status))
    On.consultJudge(Options.JudgeCommand, Run);
  On.finishFiles(/*Keeps=*/false);
  if (Worker == Alone && Config.Kind != protocol::Mode::Trial && IsFinished &&
      (!Run.Outside.Files.empty() || Run.Outside.UsedInheritedFile || Rules))
    PlainRun = {Config, How};
  return Run;
}

Stop RunnerPool::runForking(size_t Worker, const protocol::RunConfig &Config,
                            const RunConditions &How, ForkQueue &Queue) {
  Runner &Leader = *Workers[Worker == Together ? 0 : Worker];
  // The leader's channel is the original's, so the main runner's stands in.
  std::vector<Runner *> Helpers;
  if (Worker == Together)
    for (const std::unique_ptr<Runner> &Each : Workers)
      Helpers.push_back(Each.get() == &Leader ? Main.get() : Each.get());
  Descriptor Input = Stdin.open();
  Leader.TestFiles = TestFiles;
  Stop Stopped =
      Leader.runForking(Config, makeJob(Input.get(), How), Queue, Helpers);
  Leader.finishFiles(/*Keeps=*/false);
  return Stopped;
}

Observation RunnerPool::runPausing(
    const std::function<void(Runner &, Channel &, const ResultSoFar &)>
        &OnLaunch) {
  Descriptor Input = Stdin.open();
  Observation Run = Main->runPausing(
      makeJob(Input.get(), {}), [&](Channel &Shared, const ResultSoFar &SoFar) {
        OnLaunch(*Main, Shared, SoFar);
      });
  Main->finishFiles(/*Keeps=*/false);
  return Run;
}

bool RunnerPool::leavePlainRun(
    const std::function<bool(const Observation &)> &IsUsual) {
  if (!PlainRun)
    return true;
  auto [Config, How] = *PlainRun;
  // What a plan's failures do to the user's files must not stay.
  Config.IsPlain = true;
  // Nor must bytes that a replay command gives away.
  Config.Start = {};
  bool IsKept = false, IsFinished = true;
  unsigned Retries = Rules ? 0 : 2;
  How.JudgedStatus = -1;
  if (Rules)
    How.Limits = {};
  How.KeepsFiles = [&](const Observation &Run) {
    IsFinished =
        Run.Stopped == Stop::None && Run.Outside.Refused == Refusal::None;
    return IsKept = IsFinished && (!IsUsual || IsUsual(Run) || !Retries--);
  };
  Resources.useReserve();
  while (IsFinished && !IsKept)
    run(Alone, Config, How);
  return IsKept;
}

void RunnerPool::writeOnDeath(const std::string &Path,
                              const std::string &Contents) {
  if (Sandbox *Guard = Main->sandbox())
    Guard->writeOnDeath(Path, Contents);
}

} // namespace ot
