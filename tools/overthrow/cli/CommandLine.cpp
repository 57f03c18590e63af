#include "cli/CommandLine.h"

#include "cli/SettingsFile.h"
#include "cli/SweepOptions.h"
#include "commands/Strategy.h"
#include "trial/PointName.h"
#include "trial/RunStart.h"

namespace ot {
namespace {

void refuseUnknownOption(const CLI::App &Parsed) {
  std::vector<std::string> Left = Parsed.remaining();
  if (!Left.empty() && startsWith(Left[0], "-"))
    fail("{0} has no option {1}; see 'overthrow {0} --help'", Parsed.get_name(),
         Left[0]);
}

/// What follows "--", or the first word that is no option.
std::vector<std::string> commandOf(const CLI::App &Parsed,
                                   const std::vector<std::string> &Tail) {
  refuseUnknownOption(Parsed);
  std::vector<std::string> Command = Parsed.remaining();
  if (Command.empty() && !Tail.empty())
    return {Tail.begin() + 1, Tail.end()};
  if (!Tail.empty())
    fail("unexpected '{}' before --{}", Command[0],
         Parsed.get_name() == "replay" ? "; copy the finding's replay line"
                                       : "");
  return Command;
}

CLI::App &addRun(CLI::App &Parent, RunOptions &Options) {
  CLI::App &Run = addSubcommand(
      Parent, "run",
      "Run a command once, with failures from a strategy or a plan");
  for (auto [Which, Help] :
       {std::pair(&__ot::StrategySetting, "Which allocations fail"),
        std::pair(&__ot::SeedSetting, "random: the seed"),
        std::pair(&__ot::DutyCycleSetting, "random: one call in N fails"),
        std::pair(&__ot::DelaySetting, "step, pulse: N calls pass first"),
        std::pair(&__ot::DurationSetting, "pulse: N calls fail")})
    addOption(
        Run, optionName(*Which), Which->Names ? "random|step|pulse|none" : "N",
        Help, [&Options, Which = Which](const std::string &Text) {
          std::optional<uint32_t> Value = parseSetting(*Which, Text.c_str());
          if (!Value)
            fail("{}", describeRange(*Which));
          Options.Settings[Which->Variable] = *Value;
        });
  addPlanOptions(Run, Options.Planned);
  addPath(Run, "--log", "Write the injections as a plan that repeats them",
          Options.LogPath);
  addLimitOptions(Run, Options.Bounds);
  addPath(Run, "--json", "Write the report as JSON", Options.JsonPath);
  return Run;
}

CLI::App &addReplay(CLI::App &Parent, ReplayOptions &Options) {
  CLI::App &Replay =
      addSubcommand(Parent, "replay", "Run one trial of a sweep again");
  protocol::RunConfig &Config = Options.Config;
  addOption(Replay, "--point", "POINT",
            "The point or the chain to fail, from a finding's replay line",
            [&](const std::string &Text) {
              auto Chain = parseChainName(Text);
              if (!Chain)
                fail("copy the point from a finding's replay line");
              Config.Kind = protocol::Mode::Trial;
              Config.Schedule = *Chain;
            });
  addOption(
      Replay, "--start", "SECONDS-SEED",
      "The sweep's time of day and random bytes, from a finding's replay line",
      [&](const std::string &Text) {
        if (!(Options.Start = parseStartName(Text)))
          fail("copy the value from a finding's replay line");
        Config.Start = *Options.Start;
      });
  Replay.add_flag_callback(
      "--persistent", [&] { Config.Persistent = true; },
      "Fail every later call too");
  Replay.add_flag_callback(
      "--ignore-arguments", [&] { Config.IgnoreArguments = true; },
      "Tell processes apart by their order alone, as their arguments vary");
  Replay.add_flag_callback(
      "--run-on", [&] { Config.RunsOn = true; },
      "Go on after the test in which the call fails");
  addOption(Replay, "--select", "ARGUMENT",
            "An argument that has the program run only the point's test",
            [&](const std::string &Text) { Options.Selector = Text; });
  addOption(
      Replay, "--process", "NAME:N",
      "Run the suite as far as the Nth start of that program, and replay there",
      [&](const std::string &Text) { Options.Process = trim(Text); });
  addOption(Replay, "--debugger", "[NAME]",
            "Stop at the failing call in gdb or lldb",
            [&](const std::string &Name) { Options.Debugger = Name; })
      ->expected(0, 1);
  addTrialOptions(Replay, Options);
  return Replay;
}

void addConfig(CLI::App &Parent) {
  CLI::App &Config =
      *Parent.add_subcommand("config", "Print a value for a build system");
  for (const ConfigValue &Each : configValues())
    Config.add_flag(Each.Flag, Each.Help);
  Config.callback([&Config] {
    std::string Line;
    for (const ConfigValue &Each : configValues())
      if (Config.count(Each.Flag))
        Line += (Line.empty() ? "" : " ") + Each.Get();
    if (Line.empty())
      fail("say which value to print; see 'overthrow config --help'");
    fmt::print("{}\n", Line);
  });
}

using Words = std::vector<std::string>;

/// All subcommands, and what their options are parsed into.
class Parser {
public:
  Parser() {
    Tool.set_version_flag("--version", "overthrow " OVERTHROW_VERSION);
    Tool.require_subcommand(0, 1);
    // Where projects cannot be built, these two only say so.
    if (configValues().empty())
      Check.group(""), CTest.group("");
    else
      addConfig(Tool);
    Budget =
        Tool.add_subcommand("budget", "Print the memory limit and its shares");
    Budget->add_flag("--json", BudgetAsJson, "Print them as JSON");
    addMemoryOptions(*Budget, Budgeted);
  }

  /// Returns the exit status if that is all there is to do, as after --help.
  std::optional<int> parse(const Words &Arguments) {
    try {
      Tool.parse(Words(Arguments.rbegin(), Arguments.rend()));
    } catch (const CLI::Success &Request) {
      return Tool.exit(Request);
    } catch (const CLI::ParseError &Error) {
      if (Tool.get_subcommands().empty() && !Arguments.empty() &&
          !startsWith(Arguments[0], "-"))
        fail("there is no command '{}'; see 'overthrow --help'", Arguments[0]);
      if (Tool.get_subcommands().empty())
        fail("{}; see 'overthrow --help'", Error.what());
      const CLI::App &Chosen = *Tool.get_subcommands()[0];
      if (dynamic_cast<const CLI::ExtrasError *>(&Error))
        refuseUnknownOption(Chosen);
      fail("{}; see 'overthrow {} --help'", Error.what(), Chosen.get_name());
    }
    return std::nullopt;
  }

  /// The chosen subcommand's arguments from the project's settings, once they
  /// have been checked.
  Words readSettings() const {
    std::filesystem::path File = findSettings(Check ? Checking.Folder : ".");
    if (File.empty() || !(Check || Sweep || CTest))
      return {};
    const CLI::App &Chosen = *Tool.get_subcommands()[0];
    try {
      Words Settings = settingsFor(Chosen, {&Check, &Sweep, &CTest}, File),
            Alone = Settings;
      Alone.insert(Alone.begin(), Chosen.get_name());
      Parser().parse(Alone);
      return Settings;
    } catch (const std::runtime_error &Error) {
      fail("{}: {}", displayPath(File.generic_string()), Error.what());
    }
  }

  /// `Tail` is "--" and what follows it.
  int run(const Words &Tail) {
    auto Command = [&](const CLI::App &Parsed) {
      Words Given = commandOf(Parsed, Tail);
      if (Given.empty())
        fail("no command to run: overthrow {} [OPTIONS] -- COMMAND",
             Parsed.get_name());
      return Given;
    };
    Words Rest(Tail.begin() + !Tail.empty(), Tail.end());
    if (Check) {
      Checking.ForConfigure.insert(Checking.ForConfigure.end(), Rest.begin(),
                                   Rest.end());
      return checkCommand(Checking);
    }
    if (Sweep) {
      Sweeping.Command = Command(Sweep);
      return sweepCommand(Sweeping);
    }
    if (CTest && !Tail.empty())
      fail("ctest takes no command; it sweeps those of the build folder");
    if (CTest)
      return ctestCommand(Testing);
    if (Merge) {
      Merging.Inputs.insert(Merging.Inputs.end(), Rest.begin(), Rest.end());
      return mergeCommand(Merging);
    }
    if (Run) {
      Running.Command = Command(Run);
      return runCommand(Running);
    }
    if (Replay) {
      Replaying.Command = Command(Replay);
      return replayCommand(Replaying);
    }
    if (*Budget)
      return budgetCommand(Budgeted, BudgetAsJson);
    if (!Tool.get_subcommands().empty())
      return ExitClean;
    fmt::print(stderr, "{}", Tool.help());
    return ExitBadSetup;
  }

private:
  CLI::App Tool{"Finds the bugs on a program's out-of-memory paths",
                "overthrow"};
  CheckRequest Checking;
  SweepRequest Sweeping;
  CTestRequest Testing;
  MergeRequest Merging;
  RunOptions Running;
  ReplayOptions Replaying;
  Limits Budgeted;
  bool BudgetAsJson = false;
  CLI::App &Check = addCheck(Tool, Checking);
  CLI::App &Sweep = addSweep(Tool, Sweeping);
  CLI::App &CTest = addCTest(Tool, Testing);
  CLI::App &Merge = addMerge(Tool, Merging);
  CLI::App &Run = addRun(Tool, Running);
  CLI::App &Replay = addReplay(Tool, Replaying);
  CLI::App *Budget;
};

} // namespace

int dispatch(int Count, char **Arguments) {
  char **End = Arguments + Count;
  char **Dashes = std::find(Arguments, End, std::string_view("--"));
  Words Options(Arguments + 1, Dashes);
  auto Given = std::make_unique<Parser>();
  if (std::optional<int> Status = Given->parse(Options))
    return *Status;
  // The command line says where the settings are, and then overrules them.
  if (Words Settings = Given->readSettings(); !Settings.empty()) {
    Options.insert(Options.begin() + 1, Settings.begin(), Settings.end());
    Given = std::make_unique<Parser>();
    Given->parse(Options);
  }
  return Given->run({Dashes, End});
}

} // namespace ot
