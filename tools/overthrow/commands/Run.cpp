#include "commands/Commands.h"

#include "commands/Foreground.h"
#include "overthrow/strategies.h"
#include "plan/InjectionLog.h"
#include "plan/ShortForm.h"
#include "plan/XmlPlan.h"
#include "report/Json.h"
#include "support/Files.h"
#include "support/Text.h"
#include "sweep/Replay.h"
#include "trial/Setup.h"

#include <algorithm>
#include <random>

namespace ot {

using __ot::Setting;
using __ot::Strategy;

std::string optionName(const Setting &Which) {
  std::string Name = lowercase(strchr(Which.Variable, '_') + 1);
  std::replace(Name.begin(), Name.end(), '_', '-');
  return "--" + Name;
}

static std::vector<const Setting *> settingsOf(Strategy Chosen) {
  switch (Chosen) {
  case Strategy::Random:
    return {&__ot::SeedSetting, &__ot::DutyCycleSetting};
  case Strategy::Step:
    return {&__ot::DelaySetting};
  case Strategy::Pulse:
    return {&__ot::DelaySetting, &__ot::DurationSetting};
  case Strategy::None:
    break;
  }
  return {};
}

/// The one that was named, or else the simplest that uses every value given.
static Strategy chooseStrategy(const std::map<std::string, uint32_t> &Given) {
  auto Named = Given.find(__ot::StrategySetting.Variable);
  for (Strategy Each :
       {Strategy::None, Strategy::Random, Strategy::Step, Strategy::Pulse}) {
    size_t Used = Named != Given.end();
    if (Used && Named->second != static_cast<uint32_t>(Each))
      continue;
    for (const Setting *Which : settingsOf(Each))
      Used += Given.count(Which->Variable);
    if (Used == Given.size() || Named != Given.end())
      return Each;
  }
  fail("--seed and --duty-cycle belong to the strategy random, and --delay and "
       "--duration to step and pulse; choose one with --strategy");
}

/// Values are drawn here, so that every process gets the same and the run can
/// be repeated. Returns the options that do so.
static std::string applyStrategy(std::map<std::string, uint32_t> Given,
                                 Environment &Variables) {
  Strategy Chosen = chooseStrategy(Given);
  const char *Name = __ot::StrategyNames[static_cast<uint32_t>(Chosen)];
  Variables.set(__ot::StrategySetting.Variable, Name);
  std::string Options = fmt::format("--strategy {}", Name);
  for (const Setting *Which : settingsOf(Chosen)) {
    std::optional<uint32_t> Value;
    if (auto Found = Given.find(Which->Variable); Found != Given.end())
      Value = Found->second;
    else if (const char *Text = Variables.get(Which->Variable))
      if (Value = __ot::parseSetting(*Which, Text); !Value)
        fmt::print(stderr, "overthrow: warning: ignoring {}={}: {}\n",
                   Which->Variable, shellWord(printable(Text)),
                   describeRange(*Which));
    uint32_t Used =
        Value ? *Value : drawSetting(*Which, std::random_device()());
    Variables.set(Which->Variable, std::to_string(Used));
    Options += fmt::format(" {} {}", optionName(*Which), Used);
  }
  for (const auto &[Variable, Value] : Given)
    if (std::string Option = optionName({Variable.c_str(), 0, 0, 0});
        !contains(Options, Option))
      fmt::print(stderr,
                 "overthrow: warning: the strategy {} has no use for {}\n",
                 Name, Option);
  if (Chosen != Strategy::None)
    fmt::print(stderr, "overthrow: running with {}\n", Options);
  return Options;
}

std::string describeRange(const Setting &Which) {
  return fmt::format("it takes {}a number from {} to {}",
                     Which.Names ? "random, step, pulse, none or " : "",
                     Which.Least, Which.Most);
}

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
  std::string Same =
      Options.PlanPath.empty() ? "" : typedOption("--plan", Options.PlanPath);
  for (const std::string &Text : Options.ShortForms)
    Same += " --fail " + shellWord(Text);
  return Same;
}

int runCommand(const RunOptions &Options) {
  for (const std::string *Path : {&Options.JsonPath, &Options.LogPath})
    if (!Path->empty())
      checkReplaceable(*Path, Options.Command[0]);
  bool HasPlan = !Options.PlanPath.empty() || !Options.ShortForms.empty();
  if (!HasPlan && !Options.LogPath.empty())
    fail("--log lists what --plan or --fail injects; a strategy is repeated by "
         "its settings");
  Plan Rules = Options.PlanPath.empty() ? Plan() : readPlan(Options.PlanPath);
  for (const std::string &Text : Options.ShortForms)
    addShortForm(Rules, Text);

  bool Injects = HasPlan || !Options.Settings.empty();
  Environment Variables;
  if (Options.Settings.empty())
    Variables.unset(__ot::SelfOverthrowVariable);
  if (Injects)
    silenceLeakSanitizer(Variables);
  std::string Settings = " " + applyStrategy(Options.Settings, Variables);
  Governor Watchdog(Options.Bounds);
  Symbols Names;
  Job Work;
  Work.Command.Foreground = true;
  Runner Own(Options.Command, Variables, Watchdog);
  Observation Run = HasPlan ? Own.runPlanned(Work, Rules, Names)
                            : Own.run({protocol::Mode::Run}, Work);
  if (Run.Facts.PlanRefused) {
    // Other programs under the command may have accepted it.
    if (Run.Facts.injectedProcess())
      reviewInjections(Options, Run.Facts);
    return ExitBadSetup;
  }
  if (Injects && Run.Stopped == Stop::None)
    requireInstrumented(Run, Options.Command[0]);

  if (HasPlan)
    Settings = (Options.Settings.empty() ? "" : Settings) +
               reviewInjections(Options, Run.Facts);
  std::string Replay = fmt::format("{} run{} -- {}", ownCommand(), Settings,
                                   shellCommand(Options.Command));
  if (HasPlan && Run.Facts.injectedProcess())
    fmt::print(stderr, "overthrow: replay: {}\n", printable(Replay));
  Report Result = announceVerdict(Judge(Names).judgeAlone(Run), Run.Given,
                                  buildNotes(Run.Facts), Replay);
  Result.Seconds = Run.Seconds;
  Result.Command = Options.Command;
  if (!Options.JsonPath.empty())
    replaceFile(Options.JsonPath, writeJson(Result));
  return exitStatus(Run.Ended.Status, Result);
}

} // namespace ot
