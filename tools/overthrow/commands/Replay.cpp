#include "commands/Commands.h"

#include "commands/Foreground.h"
#include "execution/TrialExecutor.h"
#include "support/Subprocess.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

namespace ot {

static int debug(const ReplayOptions &Options, protocol::RunConfig Config) {
  Options.Calls.applyTo(Config);
  Config.AlsoFail = Options.AlsoFail;
  Governor Resources(Options.Bounds);
  Job Work;
  Work.Command.Foreground = Work.Interactive = true;
  return statusOf(Runner(underDebugger(*Options.Debugger, Options.Command),
                         trialEnvironment(), Resources)
                      .run(Config, Work)
                      .Ended.Status);
}

int replayCommand(const ReplayOptions &Options) {
  const protocol::RunConfig &Config = Options.Config;
  if (Options.Debugger)
    return debug(Options, Config);
  if (Config.Kind != protocol::Mode::Trial) {
    Job Work;
    Work.Command.Foreground = true;
    Governor Resources(Options.Bounds);
    Observation Run = Runner(Options.Command, trialEnvironment(), Resources)
                          .run(Config, Work);
    if (Run.Stopped == Stop::None)
      requireInstrumented(Run, Options.Command[0]);
    Symbols Names;
    return exitStatus(Run.Ended.Status,
                      announceVerdict(Judge(Names).judgeAlone(Run),
                                      buildNotes(Run.Facts), ""));
  }

  // The trial is judged as in the sweep, against clean runs that are not shown.
  RunnerPool Pool(Options);
  TrialExecutor Executor(Options, Pool, Config.IgnoreArguments);
  CleanRuns &Clean = Executor.Clean;
  Clean.Generous.Echo = true;
  Clean.Generous.KeepsFiles = [](const Observation &) { return true; };
  Trial Run;
  if (Clean.Stopped != Stop::None)
    Run.Judgement.Unjudged = Incomplete::stopped(Clean.Stopped);
  else
    Run = Executor.judge(Pool.run(
        RunnerPool::Alone,
        trialConfig(Clean.Config, Config.Schedule.first(), Config.Persistent),
        Clean.Generous));
  if (Run.Judgement.MissedPoint)
    Clean.Notes.emplace_back("a point holds only for the build, the arguments "
                             "and the input of its sweep");
  return exitStatus(Run.Status,
                    announceVerdict(Run.Judgement, Clean.Notes, ""));
}

} // namespace ot
