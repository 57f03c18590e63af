#include "execution/CleanRuns.h"

#include "execution/TestPrograms.h"
#include "execution/TrialOptions.h"
#include "judge/Findings.h"
#include "points/Points.h"
#include "report/Formats.h"
#include "support/Files.h"
#include "support/Status.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "trial/RunStart.h"
#include "trial/Setup.h"

namespace ot {

/// How long the first clean run waits for what outlives the command.
constexpr unsigned SecondsForDaemons = 5;

/// Each trial then ends with its test, and has only part of the output.
static bool marksAllTests(const Log &Facts) {
  auto IsScoped = [](const ProcessLog &Process) {
    return Process.Contexts.empty() ||
           std::any_of(Process.Contexts.begin(), Process.Contexts.end(),
                       [](const auto &Each) { return Each.InTest; });
  };
  return std::all_of(Facts.Processes.begin(), Facts.Processes.end(), IsScoped);
}

static bool hasSanitizersHeap(const ProcessLog &Process) {
  return Process.Accounts == protocol::Backstop::Sanitizer;
}

static std::set<uint64_t> processKeys(const Observation &Run) {
  std::set<uint64_t> Keys;
  for (const ProcessLog &Each : Run.Facts.Processes)
    Keys.insert(Each.Key);
  return Keys;
}

CleanRuns::CleanRuns(const TrialOptions &Options, RunnerPool &Pool,
                     Symbols &Names, bool IgnoreArguments, bool IncludesTests)
    : TrialJudge(Names, Options.Strict), Options(Options), Pool(Pool),
      Names(Names) {
  TrialJudge.expected().chooseFiles(Options.comparedPaths(),
                                    Options.JudgeCommand.empty());
  TrialJudge.expected().ignoreFiles(Options.IgnoredFiles);
  Options.Calls.applyTo(Config);
  Config.Start = Options.Start.value_or(freshStart());
  Config.AlsoFail = Options.AlsoFail;
  Config.ListReachable = Options.ShowReachable;
  Config.IgnoreArguments = IgnoreArguments;
  Config.AddedArguments = Options.AddedArguments;
  Config.Tests = IncludesTests ? protocol::TestMode::WithTests
                               : testModeOf(Options, Names.testCode());
  Config.SamplesContexts = Options.SamplesContexts;
  Pool.setTestCode(Names.testCode());
  if (auto Max = Options.Timeout)
    Generous.Limits = {*Max, *Max, *Max};
  else if (Options.InSuite)
    Generous.Limits = Options.InSuite->CleanLimits;
  Generous.LingerSeconds = SecondsForDaemons;
  Pool.finishInput(Config, Generous);
}

CleanRuns CleanRuns::run(const TrialOptions &Options, RunnerPool &Pool,
                         Symbols &Names, std::optional<bool> IgnoreArguments) {
  Names.prepare();
  Names.setTestCode(guessTestCode(Options));
  bool KnowsTests = Options.KnownTests, IncludesTests = false;
  for (;;) {
    CleanRuns Clean(Options, Pool, Names, IgnoreArguments.value_or(false),
                    IncludesTests);

    Clean.First = Clean.runOnce();
    if (Clean.Stopped != Stop::None)
      return Clean;
    if (TestCode Tests; !std::exchange(KnowsTests, true) &&
                        !((Tests = {sourcesOf(Clean.First.Facts, Names),
                                    Options.TestRules}) == Names.testCode())) {
      Names.setTestCode(std::move(Tests));
      continue;
    }
    // The tests' own calls are all there is to fail.
    if (Clean.Config.Tests == protocol::TestMode::CodeUnderTest &&
        !Options.KnownTests && Options.TestRules.Tests.empty() &&
        seenContexts({Clean.First.Facts}).empty()) {
      IncludesTests = true;
      continue;
    }
    // A server would see the same keys and names again and again.
    if (!Clean.First.Facts.UsedStart || !Clean.First.Outside.Servers.empty())
      Clean.Config.Start.Seed = 0;
    Clean.accept(Clean.First);
    Observation Second = Clean.runOnce();
    if (Clean.Stopped != Stop::None)
      return Clean;
    // A script may hand its programs the names of temporary files.
    if (!IgnoreArguments && processKeys(Clean.First) != processKeys(Second)) {
      IgnoreArguments = true;
      continue;
    }
    Clean.accept(Second);
    Options.Calls.requireIntercepted(Clean.Logs, Names);
    if (IncludesTests)
      Clean.Notes.emplace_back("only test code allocates, so it is failed and "
                               "judged like any other");
    else if (!Options.KnownTests && !Names.testCode().empty())
      Clean.Notes.push_back(Names.testCode().describe());
    Clean.setConditions(Second);
    Clean.Shared = planSharing(Options, Clean.First.Outside, Second.Outside);
    return Clean;
  }
}

Observation CleanRuns::runOnce() {
  RunConditions How = Generous;
  // A script may build the programs that it runs.
  How.KeepsFiles = [this](const Observation &Run) {
    for (const auto &[Key, Module] : Run.Facts.Modules)
      if (Run.Outside.Files.count(Module.Path))
        Names.preserve(Module.Path);
    return false;
  };
  Observation Run = Pool.run(RunnerPool::Alone, Config, How);

  if (Run.Facts.PlanRefused)
    fail("the program refuses the plan:\n{}", trim(Run.Err.ending(3)));
  if (Run.Outside.Refused != Refusal::None)
    fail("the command was stopped, as the sandbox cannot keep {}. To go ahead "
         "anyway, on a copy of any files that matter, add --no-sandbox",
         Run.Outside.RefusalDetail);
  if (isHang(Run.Stopped) && Options.Timeout)
    fail("with nothing failed, the command takes longer than --timeout allows");
  if (isHang(Run.Stopped))
    fail<NeedsItsSuite>("by itself, it waits for ever");
  Stopped = Run.Stopped;
  return Run;
}

void CleanRuns::checkLikeInSuite(const Observation &Run) const {
  if (!Options.InSuite || !Options.InSuite->Status ||
      !Options.Planned.empty() || signalOf(Run.Ended.Status))
    return;
  if (int Status = statusOf(Run.Ended.Status);
      Status != *Options.InSuite->Status)
    fail<NeedsItsSuite>("its status is {} in the suite, but {} by itself",
                        *Options.InSuite->Status, Status);
}

void CleanRuns::findTestEnds() { learnFrameworks(Logs[0], Names, Config); }

void CleanRuns::accept(const Observation &Run) {
  checkLikeInSuite(Run);
  requireInstrumented(Run, Options.Command);
  Verdict Judgement = TrialJudge.acceptCleanRun(Run);
  if (Judgement.Died && Run.Ended.Status &&
      (Names.testCode().empty() || signalOf(Run.Ended.Status) ||
       !Run.Facts.Processes[0].Checked)) {
    Judgement.Diagnostics.insert(Judgement.Diagnostics.end(),
                                 Judgement.OfTests.begin(),
                                 Judgement.OfTests.end());
    Report Shown = reportOnRun(
        Judgement, Pool.Stdin.supplyTo(replayCommand(Config, Options)));
    fail("with nothing failed, the command {}\n{}", describeEnding(Run),
         trim(writeFindings(Shown, false)));
  }
  if (Run.Objection)
    fail("--judge rejects the clean run: {}", *Run.Objection);
  for (const std::string &Path : Options.comparedPaths())
    if (auto File = Run.Outside.Files.find(Path);
        File == Run.Outside.Files.end() ||
        File->second.After.Type != FileType::Regular)
      fail("--compare: the clean run does not write '{}'", displayPath(Path));
  if (Logs.empty()) {
    Notes = cleanRunNotes(Run);
    if (!Options.Planned.empty())
      Notes.emplace_back(std::any_of(Run.Facts.Processes.begin(),
                                     Run.Facts.Processes.end(),
                                     [](const ProcessLog &Each) {
                                       return !Each.Logged.empty();
                                     })
                             ? "every run has the plan's failures, even one "
                               "\"with nothing failed\""
                             : "the plan fails no call of the clean run");
    if (Run.Ended.Status && !Options.InSuite)
      Notes.push_back("with nothing failed, the command " +
                      describeEnding(Run));
    if (const auto &All = Run.Facts.Processes;
        Options.AlsoFail != protocol::Libraries::None &&
        std::any_of(All.begin(), All.end(), hasSanitizersHeap))
      Notes.emplace_back("--libraries has no effect under a sanitizer, which "
                         "takes the libraries' calls to malloc itself");
    if (Options.IgnoreOutput || !Options.JudgeCommand.empty() ||
        marksAllTests(Run.Facts) ||
        (!Names.testCode().empty() &&
         !sourcesOf(Run.Facts, Names).TestFunctions.empty()))
      TrialJudge.expected().ignoreOutput();
    if (Run.Ended.KilledOrphans)
      Generous.LingerSeconds = 0;
    for (const ProcessLog &Each : Run.Facts.Processes)
      if (Run.Ended.killed(Each.Executable))
        Faults.Unjudged = {IncompleteReason::DaemonKilled,
                           std::string(fileName(Each.Executable))};
    if (!Options.JudgeAll)
      Generous.JudgedStatus = Run.Ended.Status;
  }
  Faults.Diagnostics.insert(Faults.Diagnostics.end(),
                            Judgement.Diagnostics.begin(),
                            Judgement.Diagnostics.end());
  Faults.OfTests.insert(Faults.OfTests.end(), Judgement.OfTests.begin(),
                        Judgement.OfTests.end());
  learnOutput(Run);
  Logs.push_back(Run.Facts);
}

void CleanRuns::learnOutput(const Observation &Run) {
  std::vector<std::string> Doubts = TrialJudge.expected().learn(Run);
  // A test checks its own results.
  if (Names.testCode().empty())
    Notes.insert(Notes.end(), Doubts.begin(), Doubts.end());
}

void CleanRuns::setConditions(const Observation &Second) {
  double Cpu = std::max(First.Ended.CpuSeconds, Second.Ended.CpuSeconds);
  double Wall = std::max(First.Seconds, Second.Seconds);
  Seconds = std::min(First.Seconds, Second.Seconds);
  // A daemon is waited for only if it ends by itself.
  Generous.LingerSeconds =
      First.Ended.HadOrphans && !First.Ended.KilledOrphans ? 1 + 4 * Wall : 0;
  Usual = Generous;
  if (!Options.Timeout) {
    BriefCpuSeconds = 0.03 + 4 * Cpu;
    Usual.Limits = {0.5 + 4 * Cpu, 0.5 + 4 * Wall, 0.1 + 2 * Wall};
    Generous.Limits = {5 + 10 * Cpu, 15 + 10 * Wall, 2 + 4 * Wall};
  }
}

void CleanRuns::recheckOutput() {
  constexpr unsigned MoreRuns = 3;
  // What follows from the time, from chance or from addresses is never wrong.
  protocol::RunConfig Fresh = Config;
  Fresh.Start = {};
  for (unsigned I = 0; I < MoreRuns; ++I)
    if (Observation Run = Pool.run(RunnerPool::Alone, Fresh, Generous);
        Run.Stopped == Stop::None)
      learnOutput(Run);
}

bool CleanRuns::isRepeatedBy(const Observation &Run) const {
  return Run.Stopped == Stop::None && Run.Outside.Refused == Refusal::None &&
         !Run.Objection && processKeys(Run) == processKeys(First) &&
         TrialJudge.expected().isMetBy(Run);
}

} // namespace ot
