#include "commands/Commands.h"

#include "commands/Debugger.h"
#include "commands/Foreground.h"
#include "support/Subprocess.h"
#include "sweep/Bench.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

namespace ot {

static int debug(const ReplayOptions &Options, protocol::Orders Given) {
  Options.Calls.applyTo(Given);
  Given.AlsoFail = Options.AlsoFail;
  Governor Watchdog(Options.Bounds);
  Job Work;
  Work.Command.Foreground = Work.Interactive = true;
  return statusOf(Runner(underDebugger(*Options.Debugger, Options.Command),
                         trialEnvironment(), Watchdog)
                      .run(Given, Work)
                      .Ended.Status);
}

int replayCommand(const ReplayOptions &Options) {
  const protocol::Orders &Given = Options.Given;
  if (Options.Debugger)
    return debug(Options, Given);
  if (Given.Task != protocol::Mode::Trial) {
    Job Work;
    Work.Command.Foreground = true;
    Governor Watchdog(Options.Bounds);
    Observation Run =
        Runner(Options.Command, trialEnvironment(), Watchdog).run(Given, Work);
    if (Run.Stopped == Stop::None)
      requireInstrumented(Run, Options.Command[0]);
    Symbols Names;
    return exitStatus(Run.Ended.Status,
                      announceVerdict(Judge(Names).judgeAlone(Run), Given,
                                      buildNotes(Run.Facts), ""));
  }

  // The trial is judged as in the sweep, against clean runs that are not shown.
  Bench Trials(Options);
  Tried Run;
  if (Stop Stopped = Trials.prepare(Given.IgnoreArguments);
      Stopped != Stop::None)
    Run.Decided.Shortcoming = whyStopped(Stopped);
  else
    Run = Trials.tryPoint(Trials.runners()[0],
                          Trials.orders(Given.Target, Given.Persistent),
                          nullptr, /*Echo=*/true);
  std::vector<std::string> Notes = Trials.notes();
  if (Run.Decided.MayDoBetter)
    Notes.emplace_back("a point holds only for the build, the arguments and "
                       "the input of its sweep");
  return exitStatus(Run.Status, announceVerdict(Run.Decided, Given, Notes, ""));
}

} // namespace ot
