#include "suite/SuiteSweep.h"

#include "execution/TestPrograms.h"
#include "execution/TrialExecutor.h"
#include "overthrow/hash.h"
#include "suite/Runners.h"
#include "suite/SuiteReport.h"
#include "suite/SuiteRuns.h"
#include "supervisor/Interrupts.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/System.h"
#include "support/Text.h"
#include "sweep/Progress.h"
#include "sweep/Resume.h"
#include "trial/Setup.h"

namespace ot {

namespace {

using Reason = IncompleteReason;

/// Under a time limit, every test first has a sample of its points tried.
enum class Round { All, Sample, Rest };

class SuiteSweep {
public:
  SuiteSweep(const SweepOptions &Given, RunnerPool &Pool, SuiteRuns &Runs,
             Progress &Line, Report Start)
      : Options(Given), Pool(Pool), Runs(Runs), Line(Line),
        Results(std::move(Start)) {
    Options.KnownTests = &Runs.testCode();
    Options.Earlier = &Shared;
    Report &Whole = Results.Whole;
    Whole.Command = Options.Command;
    Whole.OnlyAllocations = Options.Calls.isDefault();
    if (Options.Own.Count)
      Whole.Shards = {Options.Own.Count, {Options.Own.Index}, 0, ""};
    if (Options.NeedsBuildHash || !Options.ResumePath.empty())
      identifyBuild(Options, {Runs.Survey.Facts}, Whole.Resume);
    Options.ResumePath.clear();
    if (!Options.IncludesTests &&
        (!Runs.testCode().empty() || isRunner(Options.Command)))
      Whole.Notes.push_back(Runs.testCode().describe());
  }

  Report run() {
    if (Options.Bounds.Seconds)
      sweepRound(Round::Sample);
    if (Halted == Stop::None)
      sweepRound(Options.Bounds.Seconds ? Round::Rest : Round::All);
    if (Halted == Stop::None)
      sweepDependents();
    return conclude();
  }

private:
  void sweepRound(Round Which) {
    // A runner may give up on a test that it has had to wait for, and skip the
    // rest of it. The next run gets there.
    constexpr unsigned MaxRuns = 5;
    Now = Which;
    Shared = {};
    Done.clear();
    Dependents.clear();
    Report &Whole = Results.Whole;
    uint64_t SeenBefore = std::exchange(Whole.Seen, 0);
    Whole.Filtered = Whole.Shards.Points = 0;
    for (size_t Run = 0, Before = SIZE_MAX;
         Run < MaxRuns && Halted == Stop::None && Done.size() != Before;
         ++Run) {
      Before = Done.size();
      Visited = 0;
      Stop Stopped = Runs.visitProcesses([&](const PausedProcess &Process) {
        ++Visited;
        if (Done.insert(Process.Id).second)
          sweepProcess(Process);
        return Halted == Stop::None;
      });
      if (Halted == Stop::None)
        Halted = Stopped;
      if (Visited >= Runs.size())
        break;
    }
    Whole.Seen = std::max(Whole.Seen, SeenBefore);
  }

  void sweepPart(const SweepOptions &Own, const std::string &Test,
                 uint64_t Salt,
                 const decltype(SuitePart::WriteReplay) &WriteReplay) {
    constexpr size_t SampleStride = 16;
    auto Narrow = [&](std::vector<SelectedPoint> &Points) {
      std::vector<SelectedPoint> Kept;
      for (size_t I = 0; I < Points.size(); ++I)
        if ((Now == Round::All ||
             (I % SampleStride == 0) == (Now == Round::Sample)) &&
            !Results.hasJudged(Points[I].Chain.first(), Salt))
          Kept.push_back(Points[I]);
      Points = std::move(Kept);
    };
    auto Save = [&](Report SoFar) {
      if (SinceSave.seconds() < SaveInterval)
        return;
      SinceSave.lap();
      SuiteReport Copy = Results;
      Copy.add(Test, Salt, std::move(SoFar));
      saveForRescue(Options, Pool, Copy.finish());
      SaveInterval = 50 * SinceSave.lap();
    };
    SuitePart Part{Narrow, WriteReplay, Save};
    RunnerPool OwnPool(Own);
    Report Result = sweepWhole(Own, OwnPool, Line, {}, &Part);
    for (const auto &[Why, Points] : Result.Unjudged)
      if (endsAllWork(Why.Stopped))
        Halted = Why.Stopped;
    Results.add(Test, Salt, std::move(Result));
  }

  void sweepProcess(const PausedProcess &Process) {
    Line.beginPart(Done.size() - 1, Runs.size(), Process.Test,
                   Results.Whole.Findings.size());
    Met.insert(Process.Test);
    SweepOptions Own = Options;
    Process.applyTo(Own);
    // A program that it starts is a process of the suite in its own right.
    Own.IsOwnProcess = [&](const ProcessLog &Each) {
      return Each.Executable == Process.Executable;
    };
    std::optional<bool> StandsAlone;
    try {
      sweepPart(
          Own, Process.Test, Process.Id,
          [&](const TrialExecutor &Executor, const protocol::RunConfig &Config,
              const std::string &Selector) {
            if (!StandsAlone)
              StandsAlone =
                  Runs.outlastsSuite(Process, Executor.Clean.First.Outside);
            return (*StandsAlone
                        ? replayAlone(Process, Executor, Config, Selector)
                        : std::nullopt)
                .value_or(Pool.Stdin.supplyTo(
                    replayCommand(Config, Options, Selector, Process.Name)));
          });
      HasPoints.insert(Process.Test);
    } catch (const SandboxRefused &) {
      throw;
    } catch (const NothingToSweep &Error) {
      Idle.insert(Process.Test);
      WhyIdle = Error.what();
    } catch (const NeedsItsSuite &Error) {
      Dependents[Process.Test] = {Process.Executable, Error.what()};
    } catch (const std::runtime_error &Error) {
      std::string Why(split(Error.what(), '\n')[0]);
      // The suite passes, and so means it to die.
      if (!Process.Setting.Status && !Runs.Survey.Ended.Status &&
          startsWith(Why, "with nothing failed"))
        Results.note(Process.Test, "left out, as " + Why);
      else
        Results.Whole.Unjudged.try_emplace(
            {Reason::TestNotSwept, Why, Process.Test});
    }
  }

  /// Empty if the process's input cannot be given in a command.
  std::optional<std::string> replayAlone(const PausedProcess &Process,
                                         const TrialExecutor &Executor,
                                         const protocol::RunConfig &Config,
                                         const std::string &Selector) const {
    TrialOptions Own = Executor.Options;
    // By itself, the program has only its framework to go by.
    SourceList Sources = sourcesOf(Executor.Clean.Logs[0], Executor.Names);
    TestCode Evident(Sources, {{}, Own.TestRules.Library});
    Own.TestRules.Tests.clear();
    for (const auto &[File, Why] : Options.KnownTests->Files)
      if (Sources.Files.count(File) && !Evident.Files.count(File))
        Own.TestRules.Tests.push_back(File);
    std::string Variables = Process.setVariables(),
                Replay = replayCommand(Config, Own, Selector);
    // The process may have another PATH, or none.
    if (contains(Variables, "PATH") || startsWith(Variables, "env -i"))
      Replay.replace(0, ownCommand().size(), shellWord(ownExecutable()));
    std::optional<std::string> Text =
        Executor.Pool.Stdin.trySupplyTo(Variables + Replay);
    return Text ? std::optional(Process.enterFolder() + *Text) : std::nullopt;
  }

  /// Processes that talk to others are tried as the whole command is run again.
  void sweepDependents() {
    constexpr double MaxSuiteSeconds = 2;
    if (Dependents.empty())
      return;
    std::vector<std::string> Tests;
    std::set<std::string> Programs;
    for (const auto &[Test, Each] : Dependents) {
      Tests.push_back(Test);
      Programs.insert(Each.Program);
    }
    SweepOptions Own = Options;
    Own.Command = narrowTo(Options.Command, Tests);
    Own.IsOwnProcess = [&](const ProcessLog &Each) {
      return Programs.count(Each.Executable);
    };
    Own.IgnoreOutput |= isRunner(Options.Command);
    Own.SharedInput = &Pool.Stdin;
    Now = Round::All;
    Line.beginPart(Done.size(), Runs.size(), Tests[0],
                   Results.Whole.Findings.size());
    try {
      if (Own.Command == Options.Command && isRunner(Own.Command) &&
          Runs.Survey.Seconds > MaxSuiteSeconds)
        fail("the suite is too long to run for each trial; sweep this test's "
             "own command");
      sweepPart(
          Own, listed(Tests), 0,
          [&](const TrialExecutor &Executor, const protocol::RunConfig &Config,
              const std::string &) { return Executor.replayFor(Config, ""); });
      for (const auto &[Test, Each] : Dependents)
        Results.note(Test, "each trial ran the whole command, as " + Each.Why);
      HasPoints.insert(Tests.begin(), Tests.end());
    } catch (const std::runtime_error &Error) {
      for (const auto &[Test, Each] : Dependents)
        Results.Whole.Unjudged.try_emplace(
            {Reason::TestNotSwept,
             fmt::format("{}, and {}", Each.Why, split(Error.what(), '\n')[0]),
             Test});
    }
  }

  Report conclude() {
    Report Result = Results.finish();
    const Observation &Survey = Runs.Survey;
    std::vector<std::string> Skipped;
    std::set_difference(Idle.begin(), Idle.end(), HasPoints.begin(),
                        HasPoints.end(), std::back_inserter(Skipped));
    if (Survey.Ended.Status && isRunner(Options.Command))
      Result.Unjudged.try_emplace(
          {Reason::TestsFail, describeFailedTests(Survey)});
    else if (Survey.Ended.Status)
      Result.Notes.push_back("with nothing failed, the command " +
                             describeEnding(Survey));
    if (Halted != Stop::None)
      Result.Unjudged.try_emplace(
          {Reason::TestsLeft,
           fmt::format("the end of the suite, in process {} of {}", Done.size(),
                       Runs.size())});
    else if (Done.size() < Runs.size())
      Result.Unjudged.try_emplace(
          {Reason::TestsMissed,
           fmt::format("{} of its {}", Runs.size() - Done.size(),
                       Runs.size())});
    if (HasPoints.empty() && Result.Unjudged.empty())
      fail<NothingToSweep>("no test has anything to sweep{}",
                           WhyIdle.empty() ? "" : ". For example, " + WhyIdle);
    if (Result.Seen && Result.Seen == Result.Filtered && !Options.Changed)
      fail<NothingToSweep>(
          "--only and --skip leave none of the command's {} allocations",
          Result.Seen);
    std::vector<std::string> Foreign;
    for (const std::string &Test : announcedTests(Survey))
      if (Halted == Stop::None &&
          std::none_of(Met.begin(), Met.end(), [&](const std::string &Name) {
            return Name == Test || startsWith(Name, Test + " (");
          }))
        Foreign.push_back(Test);
    if (!Foreign.empty() && Foreign.size() < announcedTests(Survey).size())
      Result.Notes.push_back("no instrumented program is started by " +
                             listed(Foreign));
    if (!Skipped.empty())
      Result.Notes.push_back("no point to try in " + listed(Skipped));
    // A shard that was stopped has seen only some of the points.
    if (Options.Own.Count && Halted == Stop::None) {
      std::string Settings = describeJudging(Options);
      Result.Shards.Digest = fmt::format(
          "{:016x}",
          __ot::hashBytes(Settings.data(), Settings.size(), Shared.digest()));
    }
    if (Halted == Stop::None)
      leaveFiles(
          Pool, Line,
          [&](const Observation &Run) {
            return Run.Ended.Status == Survey.Ended.Status;
          },
          Result);
    return Result;
  }

  struct Dependent {
    std::string Program, Why;
  };

  SweepOptions Options;
  RunnerPool &Pool;
  SuiteRuns &Runs;
  Progress &Line;
  SuiteReport Results;
  SharedContexts Shared;
  Round Now = Round::All;
  Stop Halted = Stop::None;
  /// The processes of this round, and how many its latest run has met.
  std::set<uint64_t> Done;
  size_t Visited = 0;
  std::map<std::string, Dependent> Dependents;
  std::set<std::string> Met, HasPoints, Idle;
  std::string WhyIdle;
  Stopwatch SinceSave;
  double SaveInterval = 0;
};

} // namespace

Report sweep(const SweepOptions &Options) {
  Stopwatch Elapsed;
  ownCommand();
  Report Start = startingReport(Options);
  RunnerPool Pool(Options);
  Progress Line;
  if (!mayBeSuite(Options))
    return sweepWhole(Options, Pool, Line, std::move(Start));
  Line.show("running the command with nothing failed");
  SuiteRuns Runs(Options, Pool);
  if (!Runs.isSuite() || Runs.Survey.Stopped != Stop::None)
    return sweepWhole(Options, Pool, Line, std::move(Start));
  if (!Runs.size())
    fail<NothingToSweep>("no test has anything to sweep, as none starts an "
                         "instrumented program. Compile and link the tests "
                         "with overthrow-cc or overthrow-c++. The suite {}",
                         describeEnding(Runs.Survey));
  Report Result = SuiteSweep(Options, Pool, Runs, Line, std::move(Start)).run();
  Result.Seconds = Elapsed.seconds();
  return Result;
}

} // namespace ot
