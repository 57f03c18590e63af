#include "commands/Commands.h"

#include "commands/Foreground.h"
#include "execution/TestPrograms.h"
#include "execution/TrialExecutor.h"
#include "suite/SuiteRuns.h"
#include "support/Subprocess.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

namespace ot {

static Observation runInForeground(const ReplayOptions &Options,
                                   const std::vector<std::string> &Command,
                                   Symbols &Names) {
  protocol::RunConfig Config = Options.Config;
  Options.Calls.applyTo(Config);
  Config.AlsoFail = Options.AlsoFail;
  Config.IsDebugged = Options.Debugger.has_value();
  Names.setTestCode(guessTestCode(Options));
  // With nothing failed, whatever goes wrong is what the user wants to see.
  if (Config.Kind == protocol::Mode::Trial)
    Config.Tests = testModeOf(Options, Names.testCode());
  Governor Resources(Options.Bounds);
  Runner On(Command,
            trialEnvironment(Options.InSuite ? Options.InSuite->Variables
                                             : Environment()),
            Resources);
  On.Rules = servePlan(Options.Planned);
  On.TestFiles = Names.testCode().fileHashes();
  Job Work;
  Work.Command.Foreground = true;
  Work.Interactive = Config.IsDebugged;
  Descriptor Given = Options.InSuite && !Work.Interactive
                         ? Input(Options.InSuite->Stdin).open()
                         : Descriptor();
  if (Given)
    Work.Command.Streams[0] = Given.get();
  return On.run(Config, Work);
}

/// The trial is judged as in the sweep, against clean runs that are not shown.
/// Empty if it has a selector, and the point needs the tests before its own.
static std::optional<int> replayTrial(ReplayOptions Options) {
  const protocol::RunConfig &Config = Options.Config;
  if (!Options.Selector.empty()) {
    Options.Command.push_back(Options.Selector);
    Options.AddedArguments = 1;
  }
  RunnerPool Pool(Options);
  TrialExecutor Executor(Options, Pool, Config.IgnoreArguments);
  CleanRuns &Clean = Executor.Clean;
  Trial Run;
  if (Clean.Stopped != Stop::None) {
    Run.Judgement.Unjudged = Incomplete::stopped(Clean.Stopped);
  } else {
    Clean.findTestEnds();
    Clean.recheckOutput();
    protocol::RunConfig Tried =
        trialConfig(Clean.Config, Config.Schedule, Config.Persistent);
    Tried.RunsOn = Config.RunsOn;
    if (!Options.Selector.empty())
      if (Verdict Alone = Executor.run(RunnerPool::Alone, Tried).Judgement;
          Alone.Diagnostics.empty() && Alone.OfTests.empty())
        return std::nullopt;
    Clean.Generous.Echo = true;
    Clean.Generous.KeepsFiles = [&](const Observation &) {
      return !Options.InSuite;
    };
    Run = Executor.judge(Pool.run(RunnerPool::Alone, Tried, Clean.Generous));
  }
  if (Run.Judgement.MissedPoint)
    Clean.Notes.emplace_back("a point holds only for the build, the arguments "
                             "and the input of its sweep");
  return exitStatus(Run.Status,
                    announceVerdict(Run.Judgement, Clean.Notes, ""));
}

static int replayProcess(ReplayOptions Options) {
  Symbols Names;
  if (Options.Debugger)
    return statusOf(
        runInForeground(
            Options, underDebugger(*Options.Debugger, Options.Command), Names)
            .Ended.Status);
  if (Options.Config.Kind != protocol::Mode::Trial) {
    Observation Run = runInForeground(Options, Options.Command, Names);
    if (Run.Stopped == Stop::None)
      requireInstrumented(Run, Options.Command);
    return exitStatus(Run.Ended.Status,
                      announceVerdict(Judge(Names).judgeAlone(Run),
                                      buildNotes(Run.Facts), ""));
  }
  // The input can be read only once.
  std::optional<Input> Stdin;
  if (!Options.Selector.empty() && !Options.InSuite)
    Options.SharedInput = &Stdin.emplace();
  if (std::optional<int> Status = replayTrial(Options))
    return *Status;
  Options.Selector.clear();
  return replayTrial(Options).value_or(ExitBadSetup);
}

int replayCommand(const ReplayOptions &Options) {
  if (Options.Process.empty())
    return replayProcess(Options);

  RunnerPool Pool(Options);
  SuiteRuns Runs(Options, Pool);
  ReplayOptions Own = Options;
  Own.KnownTests = &Runs.testCode();
  Own.Config.IgnoreArguments = true;
  std::optional<int> Status;
  Stop Stopped = Runs.visitProcesses([&](const PausedProcess &Process) {
    if (Process.Name != Options.Process)
      return true;
    Process.applyTo(Own);
    Status = replayProcess(Own);
    return false;
  });
  if (!Status && Stopped == Stop::None)
    fail("--process: the command does not start {}", Options.Process);
  return Status.value_or(ExitIncomplete);
}

} // namespace ot
