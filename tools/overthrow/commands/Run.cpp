#include "commands/Commands.h"

#include "commands/Foreground.h"
#include "commands/Strategy.h"
#include "execution/TrialOptions.h"
#include "overthrow/strategies.h"
#include "plan/InjectionLog.h"
#include "report/Formats.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

#include <algorithm>

namespace ot {

/// Lists what a plan injected, and returns the options that repeat it.
static std::string reviewInjections(const RunOptions &Options,
                                    const Log &Facts) {
  fmt::print(stderr, "{}", describeInjections(Facts));
  if (!Options.LogPath.empty())
    replaceFile(Options.LogPath, injectionsAsPlan(Facts));
  if (std::optional<std::string> Exact = injectionsAsOptions(Facts))
    return *Exact;
  if (!Options.LogPath.empty())
    return typedOption("--plan", Options.LogPath);
  return planArguments(Options.Planned);
}

int runCommand(const RunOptions &Options) {
  for (const std::string *Path : {&Options.JsonPath, &Options.LogPath})
    if (!Path->empty())
      checkReplaceable(*Path, Options.Command[0]);
  bool HasPlan = !Options.Planned.empty();
  if (!HasPlan && !Options.LogPath.empty())
    fail("--log lists what --plan or --fail injects; a strategy is repeated by "
         "its settings");
  std::shared_ptr<PlanServer> Rules = servePlan(Options.Planned);

  bool Injects = HasPlan || !Options.Settings.empty();
  Environment Variables;
  if (Options.Settings.empty())
    Variables.unset(__ot::SelfOverthrowVariable);
  if (Injects)
    silenceLeakSanitizer(Variables);
  std::string Settings = " " + applyStrategy(Options.Settings, Variables);
  Governor Resources(Options.Bounds);
  Symbols Names;
  Job Work;
  Work.Command.Foreground = true;
  Runner Own(Options.Command, Variables, Resources);
  Own.Rules = Rules;
  Observation Run = Own.run({protocol::Mode::Run}, Work);
  if (Run.Facts.PlanRefused) {
    // Other programs under the command may have accepted it.
    if (Run.Facts.injectedProcess())
      reviewInjections(Options, Run.Facts);
    return ExitBadSetup;
  }
  if (Injects && Run.Stopped == Stop::None)
    requireInstrumented(Run, Options.Command);

  if (HasPlan)
    Settings = (Options.Settings.empty() ? "" : Settings) +
               reviewInjections(Options, Run.Facts);
  std::string Replay = fmt::format("{} run{} -- {}", ownCommand(), Settings,
                                   shellCommand(Options.Command));
  if (HasPlan && Run.Facts.injectedProcess())
    fmt::print(stderr, "overthrow: replay: {}\n", printable(Replay));
  Report Result = announceVerdict(Judge(Names).judgeAlone(Run),
                                  buildNotes(Run.Facts), Replay);
  Result.Seconds = Run.Seconds;
  Result.Command = Options.Command;
  if (!Options.JsonPath.empty())
    replaceFile(Options.JsonPath, writeJson(Result));
  return exitStatus(Run.Ended.Status, Result);
}

} // namespace ot
