#include "cli/CommandLine.h"

#include "commands/Commands.h"
#include "support/Error.h"
#include "support/Quantities.h"
#include "support/Text.h"
#include "trial/PointName.h"

#include <CLI/CLI.hpp>

namespace ot {
namespace {

using Taker = std::function<void(const std::string &)>;

/// Puts the option and its text before the taker's complaint.
Taker naming(const std::string &Name, const Taker &Take) {
  return [=](const std::string &Text) {
    try {
      Take(Text);
    } catch (const std::runtime_error &Error) {
      fail("{} {}: {}", Name, shellWord(printable(Text)), Error.what());
    }
  };
}

/// An option whose text `Take` checks and stores; it fails on a bad value.
CLI::Option *addOption(CLI::App &Parent, const std::string &Name,
                       const char *Type, const std::string &Help,
                       const Taker &Take) {
  return Parent
      .add_option_function<std::string>(Name, naming(Name, Take), Help)
      ->type_name(Type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

/// `Words` has a word for each value of the enumeration, between bars.
template <typename Enumeration>
void addChoice(CLI::App &Parent, const char *Name, const char *Words,
               const char *Help, Enumeration &Value) {
  addOption(Parent, Name, Words, Help, [=, &Value](const std::string &Text) {
    std::vector<std::string_view> Known = split(Words, '|');
    auto Found = std::find(Known.begin(), Known.end(), lowercase(trim(Text)));
    if (Found == Known.end())
      fail("it takes one of {}", Words);
    Value = static_cast<Enumeration>(Found - Known.begin());
  });
}

void addPath(CLI::App &Parent, const char *Name, const char *Help,
             std::string &Path) {
  addOption(Parent, Name, "FILE", Help, [&Path](const std::string &Text) {
    if (Text.empty())
      fail("it takes a file's name");
    Path = Text;
  });
}

CLI::App &addSubcommand(CLI::App &Parent, const char *Name, const char *Help) {
  return *Parent.add_subcommand(Name, Help)
              ->prefix_command()
              ->footer(fmt::format("The command comes last: overthrow {} "
                                   "[OPTIONS] -- COMMAND [ARGUMENT...]",
                                   Name));
}

/// What follows "--", or the first word that is no option.
std::vector<std::string> commandOf(const CLI::App &Parsed,
                                   const std::vector<std::string> &Tail) {
  std::vector<std::string> Command = Parsed.remaining();
  if (!Command.empty() && startsWith(Command[0], "-"))
    fail("{} has no option {}; see 'overthrow {} --help'", Parsed.get_name(),
         Command[0], Parsed.get_name());
  if (Command.empty() && !Tail.empty())
    return {Tail.begin() + 1, Tail.end()};
  if (!Tail.empty())
    fail("unexpected '{}' before --{}", Command[0],
         Parsed.get_name() == "replay" ? "; copy the finding's replay line"
                                       : "");
  return Command;
}

void addList(CLI::App &Parent, const std::string &Name, const char *Type,
             const char *Help, const Taker &Take) {
  Parent.add_option(Name)
      ->description(Help)
      ->type_name(Type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(naming(Name, Take));
}

void addMemoryOptions(CLI::App &Parent, Limits &Asked) {
  auto Add = [&](const char *Name, const char *Help,
                 std::optional<uint64_t> &Value) {
    addOption(Parent, Name, "MB", Help, [&Value](const std::string &Text) {
      Value = parseMegabytes(Text);
    });
  };
  Add("--memory-limit", "For all processes together (default: the cgroup's)",
      Asked.MemoryMb);
  Add("--target-memory", "For each instrumented process (default: a third)",
      Asked.TargetMb);
  Add("--engine-memory", "Offered to a command that caps itself (default: 40%)",
      Asked.EngineMb);
}

void addLimitOptions(CLI::App &Parent, Limits &Asked) {
  addOption(
      Parent, "--time-limit", "TIME",
      "Stop within this much wall time and CPU time",
      [&](const std::string &Text) { Asked.Seconds = parseSeconds(Text); });
  addMemoryOptions(Parent, Asked);
}

void addTrialOptions(CLI::App &Parent, TrialOptions &Options) {
  addOption(Parent, "--calls", "alloc|all|NAME,...",
            "The functions to fail (default: the allocators)",
            [&](const std::string &Text) { Options.Calls.chooseCalls(Text); });
  addOption(
      Parent, "--manners", "error,short,interrupt",
      "How calls other than allocations fail (default: all three)",
      [&](const std::string &Text) { Options.Calls.chooseManners(Text); });
  addLimitOptions(Parent, Options.Bounds);
  addChoice(Parent, "--libraries", "none|others|all",
            "Also fail allocations inside libraries that are not instrumented; "
            "all includes the C library",
            Options.AlsoFail);
  addOption(
      Parent, "--timeout", "TIME",
      "When a trial counts as a hang (default: from the clean run's time)",
      [&](const std::string &Text) { Options.Timeout = parseSeconds(Text); });
  Parent.add_flag("--strict", Options.Strict,
                  "Make giving up on purpose a finding");
  Parent.add_flag("--ignore-output", Options.IgnoreOutput,
                  "Do not compare the standard output");
  addList(
      Parent, "--compare", "FILE", "Compare this output file too",
      [&](const std::string &Path) { Options.ComparedFiles.push_back(Path); });
  addOption(
      Parent, "--judge", "COMMAND",
      "Give a trial's output to this shell command, which fails if it is wrong",
      [&](const std::string &Text) { Options.JudgeCommand = Text; });
  Parent
      .add_flag("--judge-all", Options.JudgeAll,
                "Judge trials that end with another status too")
      ->needs("--judge");
  Parent.add_flag("--show-reachable", Options.ShowReachable,
                  "Show the reachable blocks that only an error path keeps");
}

CLI::App &addSweep(CLI::App &Parent, SweepOptions &Options) {
  CLI::App &Sweep =
      addSubcommand(Parent, "sweep",
                    "Try every error path of a command, and report the faults");
  addChoice(Sweep, "--points", "default|all",
            "Try some occurrences of each context, or every allocation",
            Options.Points);
  addChoice(Sweep, "--failures", "both|once|persistent",
            "Fail the point alone, or every call from it on", Options.Modes);
  addChoice(Sweep, "--engine", "auto|fork|rerun",
            "Fork at each point, or start a fresh process for it",
            Options.Chosen);
  addOption(Sweep, "-j,--jobs", "N", "Trials at a time (default: what fits)",
            [&](const std::string &Text) {
              Options.Jobs = parseCount(Text, 1, 1024);
            });
  Sweep.add_flag("--independent", Options.Independent,
                 "Run trials side by side even if they write the same files");
  for (bool Skips : {false, true})
    addList(Sweep, Skips ? "--skip" : "--only", "RULE",
            Skips ? "Leave out the points that match"
                  : "Try only the points that match file:GLOB, function:GLOB "
                    "or module:GLOB",
            [&Options, Skips](const std::string &Rule) {
              Options.Wanted.add(Rule, Skips);
            });
  addTrialOptions(Sweep, Options);
  addList(Sweep, "--suppressions", "FILE",
          "Excuse the findings that its kind:pattern lines match",
          [&](const std::string &Path) {
            Options.SuppressionFiles.push_back(Path);
          });
  addPath(Sweep, "--baseline",
          "Fail only on findings that this JSON report lacks",
          Options.BaselinePath);
  addPath(Sweep, "--resume",
          "Go on from this JSON report of an unfinished sweep",
          Options.ResumePath);
  addPath(Sweep, "--json", "Write the report as JSON; - is standard output",
          Options.JsonPath);
  return Sweep;
}

CLI::App &addRun(CLI::App &Parent, RunOptions &Options) {
  CLI::App &Run = addSubcommand(
      Parent, "run",
      "Run a command once, with failures from a strategy or a plan");
  for (auto [Which, Help] :
       {std::pair(&__ot::StrategySetting, "random, step, pulse or none"),
        std::pair(&__ot::SeedSetting, "random: the seed"),
        std::pair(&__ot::DutyCycleSetting, "random: one call in N fails"),
        std::pair(&__ot::DelaySetting, "step, pulse: N calls pass first"),
        std::pair(&__ot::DurationSetting, "pulse: N calls fail")})
    addOption(Run, optionName(*Which), Which->Names ? "NAME" : "N", Help,
              [&Options, Which = Which](const std::string &Text) {
                std::optional<uint32_t> Value =
                    parseSetting(*Which, Text.c_str());
                if (!Value)
                  fail("{}", describeRange(*Which));
                Options.Settings[Which->Variable] = *Value;
              });
  addPath(Run, "--plan", "Fail calls as this XML plan says", Options.PlanPath);
  addList(Run, "--fail", "NAME[,KEY=VALUE...]",
          "Fail calls of one function, as in read,call=3,errno=EIO",
          [&](const std::string &Text) { Options.ShortForms.push_back(Text); });
  addPath(Run, "--log", "Write the injections as a plan that repeats them",
          Options.LogPath);
  addLimitOptions(Run, Options.Bounds);
  addPath(Run, "--json", "Write the report as JSON", Options.JsonPath);
  return Run;
}

CLI::App &addReplay(CLI::App &Parent, ReplayOptions &Options) {
  CLI::App &Replay =
      addSubcommand(Parent, "replay", "Run one trial of a sweep again");
  protocol::Orders &Given = Options.Given;
  addOption(Replay, "--point", "POINT",
            "The point to fail, from a finding's replay line",
            [&](const std::string &Text) {
              std::optional<protocol::Point> Point = parsePointName(Text);
              if (!Point)
                fail("copy the point from a finding's replay line");
              Given.Task = protocol::Mode::Trial;
              Given.Target = *Point;
            });
  Replay.add_flag_callback(
      "--persistent", [&] { Given.Persistent = true; },
      "Fail every later call too");
  Replay.add_flag_callback(
      "--ignore-arguments", [&] { Given.IgnoreArguments = true; },
      "Tell processes apart by their order alone, as their arguments vary");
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

} // namespace

int dispatch(int Count, char **Arguments) {
  CLI::App Tool("Finds the bugs on a program's out-of-memory paths",
                "overthrow");
  Tool.set_version_flag("--version", "overthrow " OVERTHROW_VERSION);
  Tool.require_subcommand(0, 1);
  SweepOptions Sweeping;
  RunOptions Running;
  ReplayOptions Replaying;
  CLI::App &Sweep = addSweep(Tool, Sweeping);
  CLI::App &Run = addRun(Tool, Running);
  CLI::App &Replay = addReplay(Tool, Replaying);
  addConfig(Tool);
  Limits Budgeted;
  CLI::App &Budget =
      *Tool.add_subcommand("budget", "Print the memory limit and its shares");
  CLI::Option *AsJson = Budget.add_flag("--json", "Print them as JSON");
  addMemoryOptions(Budget, Budgeted);

  char **End = Arguments + Count;
  char **Dashes = std::find(Arguments, End, std::string_view("--"));
  try {
    Tool.parse(Dashes - Arguments, Arguments);
  } catch (const CLI::Success &Asked) {
    return Tool.exit(Asked);
  } catch (const CLI::ParseError &Error) {
    if (Tool.get_subcommands().empty() && Count > 1 && *Arguments[1] != '-')
      fail("there is no command '{}'; see 'overthrow --help'", Arguments[1]);
    fail("{}; see 'overthrow --help'", Error.what());
  }
  auto Command = [&](const CLI::App &Parsed) {
    std::vector<std::string> Words = commandOf(Parsed, {Dashes, End});
    if (Words.empty())
      fail("no command to run: overthrow {} [OPTIONS] -- COMMAND",
           Parsed.get_name());
    return Words;
  };
  if (Sweep) {
    Sweeping.Command = Command(Sweep);
    return sweepCommand(Sweeping);
  }
  if (Run) {
    Running.Command = Command(Run);
    return runCommand(Running);
  }
  if (Replay) {
    Replaying.Command = Command(Replay);
    return replayCommand(Replaying);
  }
  if (Budget)
    return budgetCommand(Budgeted, AsJson->count());
  if (!Tool.get_subcommands().empty())
    return ExitClean;
  fmt::print(stderr, "{}", Tool.help());
  return ExitBadSetup;
}

} // namespace ot
