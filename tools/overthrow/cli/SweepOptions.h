// The options of the subcommands that run trials or write reports.
#ifndef OT_CLI_SWEEPOPTIONS_H
#define OT_CLI_SWEEPOPTIONS_H

#include "cli/OptionKinds.h"
#include "commands/Commands.h"
#include "points/Shards.h"
#include "supervisor/ReadingInput.h"
#include "support/Quantities.h"

namespace ot {

inline void addMemoryOptions(CLI::App &Parent, Limits &Request) {
  auto Add = [&](const char *Name, const char *Help,
                 std::optional<uint64_t> &Value) {
    addOption(Parent, Name, "MB", Help, [&Value](const std::string &Text) {
      Value = parseMegabytes(Text);
    });
  };
  Add("--memory-limit", "For all processes together (default: the cgroup's)",
      Request.MemoryMb);
  Add("--target-memory", "For each instrumented process (default: a third)",
      Request.TargetMb);
  Add("--engine-memory", "Offered to a command that caps itself (default: 40%)",
      Request.EngineMb);
}

inline void addLimitOptions(CLI::App &Parent, Limits &Request) {
  addOption(Parent, "--time-limit", "TIME",
            "Stop within this much wall time and CPU time",
            [&](const std::string &Text) {
              Request.Seconds = parseSeconds(Text);
              ReadingInput::setTimeLimit(*Request.Seconds);
            });
  addMemoryOptions(Parent, Request);
}

inline void addPlanOptions(CLI::App &Parent, PlanChoice &Chosen) {
  addPath(Parent, "--plan", "Fail calls as this XML plan says", Chosen.Path);
  addList(Parent, "--fail", "NAME[,KEY=VALUE...]",
          "Fail calls of one function, as in read,call=3,errno=EIO",
          [&](const std::string &Text) { Chosen.ShortForms.push_back(Text); });
}

inline void addTrialOptions(CLI::App &Parent, TrialOptions &Options) {
  addOption(Parent, "--calls", "alloc|all|NAME,...",
            "The functions to fail (default: the allocators)",
            [&](const std::string &Text) { Options.Calls.chooseCalls(Text); });
  addOption(
      Parent, "--manners", "error,short,interrupt",
      "How calls other than allocations fail (default: all three)",
      [&](const std::string &Text) { Options.Calls.chooseManners(Text); });
  addPlanOptions(Parent, Options.Planned);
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
      Parent, "--compare", "FILE",
      "Require this output file, and compare it even with --judge",
      [&](const std::string &Path) { Options.ComparedFiles.push_back(Path); });
  addOption(
      Parent, "--judge", "COMMAND",
      "Give a trial's output to this shell command, which fails if it is wrong",
      [&](const std::string &Text) { Options.JudgeCommand = Text; });
  Parent
      .add_flag("--judge-all", Options.JudgeAll,
                "Judge trials that end with another status too")
      ->needs("--judge");
  addList(Parent, "--ignore-file", "GLOB", "Do not judge the files that match",
          [&](const std::string &Glob) {
            Options.IgnoredFiles.emplace_back(trim(Glob));
          });
  Parent.add_flag(
      "--no-sandbox", Options.NoSandbox,
      "Let trials change your files, where they cannot be protected");
  addList(Parent, "--test-code", "GLOB",
          "Take the files that match for test code",
          [&](const std::string &Glob) {
            Options.TestRules.Tests.emplace_back(trim(Glob));
          });
  addList(Parent, "--library-code", "GLOB",
          "Take the files that match for the code under test",
          [&](const std::string &Glob) {
            Options.TestRules.Library.emplace_back(trim(Glob));
          });
  Parent.add_flag("--include-tests", Options.IncludesTests,
                  "Fail and judge test code like any other");
  Parent.add_flag("--show-reachable", Options.ShowReachable,
                  "Show the reachable blocks that only an error path keeps");
}

inline void addReportOptions(CLI::App &Parent, ReportOptions &Options) {
  addList(Parent, "--suppressions", "FILE",
          "Excuse the findings that its kind:pattern lines match",
          [&](const std::string &Path) {
            Options.SuppressionFiles.push_back(Path);
          });
  addPath(Parent, "--baseline",
          "Fail only on findings that this JSON report lacks",
          Options.BaselinePath);
  for (const Format &Each : formats())
    addPath(Parent, Each.Flag, Each.Help, Options.Paths[Each.Flag]);
  Parent.add_flag(
      "-v,--verbose", Options.IsVerbose,
      "Print every finding in full, and those that test code causes too");
  Parent.add_flag("--github", Options.Annotates,
                  "Print annotations for GitHub Actions");
  addOption(
      Parent, "--source-root", "DIR",
      "What paths in reports are relative to (default: the git work tree)",
      [&](const std::string &Path) { Options.SourceRoot = Path; });
}

inline void addSweepOptions(CLI::App &Sweep, SweepRequest &Options) {
  addChoice(Sweep, "--points", "default|all",
            "Try some occurrences of each context, or every allocation",
            Options.Points);
  addChoice(Sweep, "--failures", "both|once|persistent",
            "Fail the point alone, or every call from it on", Options.Modes);
  addOption(Sweep, "--depth", "N",
            "How many failures may follow one another in a trial (default: 3)",
            [&](const std::string &Text) {
              Options.Depth =
                  parseCount(Text, 1, protocol::FailureSchedule::Capacity);
            });
  addChoice(Sweep, "--engine", "auto|fork|rerun",
            "Fork at each point, or start a fresh process for it",
            Options.EngineChoice);
  addOption(Sweep, "-j,--jobs", "N", "Trials at a time (default: what fits)",
            [&](const std::string &Text) {
              Options.Jobs = parseCount(Text, 1, 1024);
            });
  Sweep.add_flag(
      "--independent", Options.Independent,
      "Run trials side by side even if they use the same servers or ports");
  for (bool Skips : {false, true})
    addList(Sweep, Skips ? "--skip" : "--only", "RULE",
            Skips ? "Leave out the points that match"
                  : "Try only the points that match file:GLOB, function:GLOB "
                    "or module:GLOB",
            [&Options, Skips](const std::string &Rule) {
              Options.Wanted.add(Rule, Skips);
            });
  addOption(
      Sweep, "--changed-since", "REV",
      "Try only the points whose stacks touch lines that git shows changed",
      [&](const std::string &Text) { Options.Revision = trim(Text); });
  addOption(Sweep, "--shard", "I/N",
            "Try only the Ith of N equal parts, from 1",
            [&](const std::string &Text) { Options.Own = parseShard(Text); });
  addTrialOptions(Sweep, Options);
  addReportOptions(Sweep, Options.Reports);
  addPath(
      Sweep, "--profile",
      "Where a program's source coverage goes (default: overthrow.profdata)",
      Options.ProfilePath);
  addPath(Sweep, "--resume",
          "Go on from this JSON report of an unfinished sweep",
          Options.ResumePath);
}

inline CLI::App &addSweep(CLI::App &Parent, SweepRequest &Options) {
  CLI::App &Sweep =
      addSubcommand(Parent, "sweep",
                    "Try every error path of a command, and report the faults");
  addSweepOptions(Sweep, Options);
  return Sweep;
}

inline CLI::App &addCTest(CLI::App &Parent, CTestRequest &Options) {
  CLI::App &CTest = *Parent.add_subcommand(
      "ctest", "Sweep every test of a CTest build folder, into one report");
  CTest
      .add_option("FOLDER", Options.Folder,
                  "The build folder (default: this one)")
      ->type_name("");
  for (auto [Names, Help] :
       {std::pair("-R,--tests-regex", "Only the tests whose names match"),
        std::pair("-E,--exclude-regex", "Not the tests whose names match"),
        std::pair("-L,--label-regex", "Only the tests whose labels match"),
        std::pair("-C,--build-config",
                  "The configuration, if the folder has several")})
    addList(CTest, Names, Names[1] == 'C' ? "NAME" : "REGEX", Help,
            [&Options, Flag = std::string(Names, 2)](const std::string &Text) {
              Options.ForCTest.insert(Options.ForCTest.end(), {Flag, Text});
            });
  addSweepOptions(CTest, Options);
  return CTest;
}

inline CLI::App &addCheck(CLI::App &Parent, CheckRequest &Options) {
  CLI::App &Check =
      *Parent
           .add_subcommand("check", "Build a project in a folder of its own, "
                                    "and sweep its test suite")
           ->footer("Arguments for cmake, meson, configure or make come last: "
                    "overthrow check [FOLDER] [OPTIONS] -- ARGUMENT...");
  Check
      .add_option("FOLDER", Options.Folder,
                  "The project's top folder (default: this one)")
      ->type_name("");
  addOption(Check, "--build-dir", "DIR",
            "Where to build (default: under ~/.cache/overthrow)",
            [&](const std::string &Path) { Options.BuildPath = Path; });
  addOption(
      Check, "--build-system", "cmake|meson|autotools|make",
      "Which to use (default: the first that the project has)",
      [&](const std::string &Name) { Options.System = lowercase(trim(Name)); });
  addList(
      Check, "--configure", "ARGUMENT",
      "One of the arguments that may come after --, as for overthrow.toml",
      [&](const std::string &Text) { Options.ForConfigure.push_back(Text); });
  addSweepOptions(Check, Options);
  return Check;
}

inline CLI::App &addMerge(CLI::App &Parent, MergeRequest &Options) {
  CLI::App &Merge = *Parent.add_subcommand(
      "merge",
      "Join JSON reports, such as those of shards, and write any format");
  Merge.add_option("REPORT", Options.Inputs, "The JSON reports")
      ->required()
      ->type_name("");
  addReportOptions(Merge, Options.Reports);
  return Merge;
}

} // namespace ot

#endif
