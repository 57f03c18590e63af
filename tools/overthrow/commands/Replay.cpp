#include "commands/Commands.h"

#include "commands/Debugger.h"
#include "commands/Foreground.h"
#include "support/Subprocess.h"
#include "sweep/Bench.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

namespace ot {

static int debug(const ReplayOptions &Options, protocol::RunConfig Config) {
  Options.Calls.applyTo(Config);
  Config.AlsoFail = Options.AlsoFail;
  Governor Watchdog(Options.Bounds);
  Job Work;
  Work.Command.Foreground = Work.Interactive = true;
  return statusOf(Runner(underDebugger(*Options.Debugger, Options.Command),
                         trialEnvironment(), Watchdog)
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
    Governor Watchdog(Options.Bounds);
    Observation Run =
        Runner(Options.Command, trialEnvironment(), Watchdog).run(Config, Work);
    if (Run.Stopped == Stop::None)
      requireInstrumented(Run, Options.Command[0]);
    Symbols Names;
    return exitStatus(Run.Ended.Status,
                      announceVerdict(Judge(Names).judgeAlone(Run), Config,
                                      buildNotes(Run.Facts), ""));
  }

  // The trial is judged as in the sweep, against clean runs that are not shown.
  Bench Trials(Options);
  Tried Run;
  if (Stop Stopped = Trials.prepare(Config.IgnoreArguments);
      Stopped != Stop::None)
    Run.Decided.Shortcoming = whyStopped(Stopped);
  else
    Run = Trials.tryPoint(
        Trials.runners()[0],
        Trials.orders(Config.Schedule.first(), Config.Persistent), nullptr,
        /*Echo=*/true);
  std::vector<std::string> Notes = Trials.notes();
  if (Run.Decided.MayDoBetter)
    Notes.emplace_back("a point holds only for the build, the arguments and "
                       "the input of its sweep");
  return exitStatus(Run.Status,
                    announceVerdict(Run.Decided, Config, Notes, ""));
}

} // namespace ot
