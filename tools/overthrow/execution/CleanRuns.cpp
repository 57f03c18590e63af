#include "execution/CleanRuns.h"

#include "execution/TrialOptions.h"
#include "judge/Findings.h"
#include "report/Formats.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "trial/Setup.h"

namespace ot {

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
                     Symbols &Names, bool IgnoreArguments)
    : TrialJudge(Names, Options.Strict), Options(Options), Pool(Pool) {
  Options.Calls.applyTo(Config);
  Config.AlsoFail = Options.AlsoFail;
  Config.ListReachable = Options.ShowReachable;
  Config.IgnoreArguments = IgnoreArguments;
  if (auto Max = Options.Timeout ? Options.Timeout : Options.CleanSeconds)
    Generous.Limits = {*Max, *Max, *Max};
  Pool.finishInput(Config, Generous);
}

CleanRuns CleanRuns::run(const TrialOptions &Options, RunnerPool &Pool,
                         Symbols &Names, std::optional<bool> IgnoreArguments) {
  for (;; IgnoreArguments = true) {
    CleanRuns Clean(Options, Pool, Names, IgnoreArguments.value_or(false));
    Writes FirstWrites, SecondWrites;
    Clean.First = Clean.runOnce(&FirstWrites);
    if (Clean.Stopped != Stop::None)
      return Clean;
    Clean.accept(Clean.First);
    Pool.Compared.keep();
    // Watching costs time, and is of no use after a run that wrote nothing.
    bool Wrote = !FirstWrites.Paths.empty() || !FirstWrites.Addresses.empty();
    Observation Second = Clean.runOnce(Wrote ? &SecondWrites : nullptr);
    if (Clean.Stopped != Stop::None)
      return Clean;
    // A script may hand its programs the names of temporary files.
    if (!IgnoreArguments && processKeys(Clean.First) != processKeys(Second))
      continue;
    Clean.accept(Second);
    Options.Calls.requireIntercepted(Clean.Logs, Names);
    Clean.setConditions(Second);
    std::string Shared =
        Pool.Files.emplace(FirstWrites, SecondWrites).sharedResource();
    if (!Options.ComparedFiles.empty())
      Clean.Conflict = "they all write " + Options.ComparedFiles[0];
    else if (!FirstWrites.Known)
      Clean.Conflict =
          "this system does not let Overthrow see whether they write files";
    else if (!Shared.empty())
      Clean.Conflict = "they all use " + displayPath(Shared);
    return Clean;
  }
}

Observation CleanRuns::runOnce(Writes *Written) {
  Observation Run = Pool.run(0, Config, Generous, Written);
  // Profiles are meant to pile up, and their writers take turns.
  if (Written && !Options.ProfileFolder.empty())
    Written->Paths.erase(
        Written->Paths.lower_bound(Options.ProfileFolder),
        Written->Paths.lower_bound(Options.ProfileFolder + "0"));
  if (isHang(Run.Stopped) && Options.Timeout)
    fail("with nothing failed, the command takes longer than --timeout allows");
  if (isHang(Run.Stopped) && Options.CleanSeconds)
    fail("with nothing failed, it takes longer than {:g} s",
         *Options.CleanSeconds);
  Stopped = Run.Stopped;
  return Run;
}

void CleanRuns::accept(const Observation &Run) {
  if (Options.CheckCleanStatus)
    Options.CheckCleanStatus(statusOf(Run.Ended.Status));
  requireInstrumented(Run, Options.Command[0]);
  Verdict Judgement = TrialJudge.acceptCleanRun(Run);
  if (Judgement.Died && Run.Ended.Status) {
    Report Shown = reportOnRun(
        Judgement, Pool.Stdin.supplyTo(replayCommand(Config, Options)));
    fail("with nothing failed, the command {}\n{}", describeEnding(Run),
         trim(writeFindings(Shown, false)));
  }
  if (Run.Objection)
    fail("--judge rejects the clean run: {}", *Run.Objection);
  if (Logs.empty()) {
    Notes = cleanRunNotes(Run);
    if (const auto &All = Run.Facts.Processes;
        Options.AlsoFail != protocol::Libraries::None &&
        std::any_of(All.begin(), All.end(), hasSanitizersHeap))
      Notes.emplace_back("--libraries has no effect under a sanitizer, which "
                         "takes the libraries' calls to malloc itself");
    if (Options.IgnoreOutput || !Options.JudgeCommand.empty() ||
        marksAllTests(Run.Facts))
      TrialJudge.expected().ignoreOutput();
    if (Run.Ended.KilledOrphans)
      Generous.LingerSeconds = 0;
    if (!Options.JudgeAll)
      Generous.JudgedStatus = Run.Ended.Status;
  }
  Faults.Diagnostics.insert(Faults.Diagnostics.end(),
                            Judgement.Diagnostics.begin(),
                            Judgement.Diagnostics.end());
  learnOutput(Run);
  Logs.push_back(Run.Facts);
}

bool CleanRuns::learnOutput(const Observation &Run) {
  std::vector<std::string> Doubts = TrialJudge.expected().learn(Run);
  Notes.insert(Notes.end(), Doubts.begin(), Doubts.end());
  return Doubts.empty();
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
    Usual.Limits = {0.5 + 4 * Cpu, 0.5 + 4 * Wall, 0.1 + 2 * Wall};
    Generous.Limits = {5 + 10 * Cpu, 15 + 10 * Wall, 2 + 4 * Wall};
  }
}

bool CleanRuns::isOutputSteady() {
  constexpr unsigned MoreRuns = 3;
  RunConditions How = Generous;
  How.Alone = true;
  bool IsSteady = true;
  for (unsigned I = 0; I < MoreRuns; ++I)
    if (Observation Run = Pool.run(0, Config, How); Run.Stopped == Stop::None)
      IsSteady &= learnOutput(Run);
  return IsSteady;
}

} // namespace ot
