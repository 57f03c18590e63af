#include "sweep/Bench.h"

#include "judge/Findings.h"
#include "report/Console.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "sweep/Replay.h"
#include "trial/Setup.h"
#include "trial/Variables.h"

#include <algorithm>
#include <sys/wait.h>

namespace ot {

Bench::Bench(const TrialOptions &Options)
    : Options(Options), Watchdog(Options.Bounds),
      Compared(Options.ComparedFiles), Judging(Names, Options.Strict) {
  Options.Calls.applyTo(Basis);
  Basis.AlsoFail = Options.AlsoFail;
  Basis.ListReachable = Options.ShowReachable;
  if (Options.IgnoreOutput || !Options.JudgeCommand.empty())
    Judging.answers().ignoreOutput();
  if (std::optional<double> Most = Options.CleanSeconds)
    Generous = {*Most, *Most, *Most};
  if (Options.Timeout)
    Usual = Generous = {*Options.Timeout, *Options.Timeout, *Options.Timeout};
  addRunner();
}

void Bench::addRunner() {
  Runners.emplace_back(Options.Command, trialEnvironment(), Watchdog);
}

Job Bench::job(int Input) const {
  Job Work;
  Work.Command.Streams[0] = Input;
  Work.Command.LingerSeconds = Linger;
  Work.Limits = Generous;
  Work.KeepsAllOutput = !Options.JudgeCommand.empty();
  return Work;
}

void Bench::consultJudge(Runner &On, Observation &Run) const {
  if (Options.JudgeCommand.empty() || Run.Stopped != Stop::None ||
      !WIFEXITED(Run.Ended.Status) ||
      !(Options.JudgeAll || Surveys.empty() ||
        Run.Ended.Status == Clean.Ended.Status))
    return;
  On.consultJudge(Options.JudgeCommand, Run);
}

Observation Bench::runClean(Writes *Written) {
  Descriptor Own = Stdin.open();
  Job Work = job(Own.get());
  std::optional<WriteWatch> Watch;
  if (Written)
    Work.Command.Watcher = Watch.emplace().descriptor();
  Compared.remove();
  Observation Run = Runners[0].run(Basis, Work);
  if (Written) {
    *Written = Watch->finish();
    // Profiles are meant to pile up, and their writers take turns.
    auto &Paths = Written->Paths;
    for (auto Each = Paths.begin(); Each != Paths.end();)
      Each = !Options.ProfileFolder.empty() &&
                     startsWith(*Each, Options.ProfileFolder)
                 ? Paths.erase(Each)
                 : std::next(Each);
  }
  if (isHang(Run.Stopped) && Options.Timeout)
    fail("with nothing failed, the command takes longer than --timeout allows");
  if (isHang(Run.Stopped) && Options.CleanSeconds && Surveys.size() < 2)
    fail("with nothing failed, it takes longer than {:g} s",
         *Options.CleanSeconds);
  Compared.read(Run);
  consultJudge(Runners[0], Run);
  return Run;
}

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

void Bench::accept(const Observation &Run) {
  if (Options.CheckCleanStatus)
    Options.CheckCleanStatus(statusOf(Run.Ended.Status));
  requireInstrumented(Run, Options.Command[0]);
  Verdict Decided = Judging.acceptCleanRun(Run);
  if (Decided.Died && Run.Ended.Status) {
    Findings Found;
    for (const Charge &Each : Decided.Charges)
      Found.add(Each, Basis, 0);
    auto Replay = [&](const protocol::RunConfig &Config) {
      return replayFor(Config);
    };
    Report Shown;
    Shown.Findings = Found.list(Replay);
    fail("with nothing failed, the command {}\n{}", describeEnding(Run),
         trim(writeFindings(Shown, false)));
  }
  if (Run.Objection)
    fail("--judge rejects the clean run: {}", *Run.Objection);
  CleanFaults.insert(CleanFaults.end(), Decided.Charges.begin(),
                     Decided.Charges.end());
  for (std::string &Note : Judging.answers().learn(Run))
    Notes.push_back(std::move(Note));
  Surveys.push_back(Run.Facts);
}

static std::set<uint64_t> processKeys(const Observation &Run) {
  std::set<uint64_t> Keys;
  for (const ProcessLog &Each : Run.Facts.Processes)
    Keys.insert(Each.Key);
  return Keys;
}

void Bench::setLimits(const Observation &Second) {
  double Cpu = std::max(Clean.Ended.CpuSeconds, Second.Ended.CpuSeconds);
  double Wall = std::max(Clean.Seconds, Second.Seconds);
  Quickest = std::min(Clean.Seconds, Second.Seconds);
  if (!Options.Timeout) {
    Usual = {0.5 + 4 * Cpu, 0.5 + 4 * Wall, 0.1 + 2 * Wall};
    Generous = {5 + 10 * Cpu, 15 + 10 * Wall, 2 + 4 * Wall};
  }
  // A daemon that ends by itself is waited for; one that does not is not.
  Linger =
      Clean.Ended.HadOrphans && !Clean.Ended.KilledOrphans ? 1 + 4 * Wall : 0;
}

Stop Bench::prepare(std::optional<bool> IgnoreArguments) {
  Basis.IgnoreArguments = IgnoreArguments.value_or(false);
  if (Stdin.isUnfinished())
    Stdin.finishBy([&](int Pipe) { Runners[0].run(Basis, job(Pipe)); });
  Writes FirstWrites, SecondWrites;
  Clean = runClean(&FirstWrites);
  if (Clean.Stopped != Stop::None)
    return Clean.Stopped;
  Notes = cleanRunNotes(Clean);
  if (const auto &All = Clean.Facts.Processes;
      Options.AlsoFail != protocol::Libraries::None &&
      std::any_of(All.begin(), All.end(), hasSanitizersHeap))
    Notes.emplace_back("--libraries has no effect under a sanitizer, which "
                       "takes the libraries' calls to malloc itself");
  if (marksAllTests(Clean.Facts))
    Judging.answers().ignoreOutput();
  accept(Clean);
  Compared.keep();
  if (Clean.Ended.KilledOrphans)
    Linger = 0;
  // Watching costs time, and is of no use after a run that wrote nothing.
  bool Wrote = !FirstWrites.Paths.empty() || !FirstWrites.Addresses.empty();
  Observation Second = runClean(Wrote ? &SecondWrites : nullptr);
  if (Second.Stopped != Stop::None)
    return Second.Stopped;
  // A script may hand its programs the names of temporary files.
  if (!IgnoreArguments && processKeys(Clean) != processKeys(Second)) {
    Surveys.clear();
    return prepare(true);
  }
  accept(Second);
  Options.Calls.requireIntercepted(Surveys, Names);
  setLimits(Second);
  WritesAreKnown = FirstWrites.Known;
  Files.emplace(FirstWrites, SecondWrites);
  return Stop::None;
}

std::string Bench::conflict() const {
  if (!Options.ComparedFiles.empty())
    return "they all write " + Options.ComparedFiles[0];
  if (!WritesAreKnown)
    return "this system does not let Overthrow see whether they write files";
  std::string Shared = Files->sharedResource();
  return Shared.empty() ? "" : "they all use " + displayPath(Shared);
}

protocol::RunConfig Bench::orders(const protocol::Point &Target,
                                  bool Persistent) const {
  protocol::RunConfig Config = Basis;
  Config.Kind = protocol::Mode::Trial;
  Config.Schedule = protocol::FailureSchedule::of(Target);
  Config.Persistent = Persistent;
  return Config;
}

std::string Bench::replayFor(const protocol::RunConfig &Config) const {
  return Stdin.supplyTo(replayCommand(Config, Options));
}

bool Bench::recheckAnswers() {
  constexpr unsigned MoreRuns = 3;
  size_t Before = Notes.size();
  for (unsigned I = 0; I < MoreRuns; ++I) {
    Observation Run = runClean();
    Files->restore();
    if (Run.Stopped == Stop::None)
      for (std::string &Note : Judging.answers().learn(Run))
        Notes.push_back(std::move(Note));
  }
  return Notes.size() == Before;
}

Tried Bench::runTrial(Runner &On, const protocol::RunConfig &Config,
                      const Verdict *Once, bool Echo, const Timeouts &Allowed,
                      bool Alone) {
  std::unique_lock Entering(Turnstile);
  std::unique_lock Solo(Floor, std::defer_lock);
  std::shared_lock Together(Floor, std::defer_lock);
  Alone ? Solo.lock() : Together.lock();
  Entering.unlock();
  Descriptor Own = Stdin.open();
  Job Work = job(Own.get());
  Work.Limits = Allowed;
  Work.Echo = Echo;
  Compared.remove();
  Observation Run = On.run(Config, Work);
  Compared.read(Run);
  consultJudge(On, Run);
  if (Runners.size() == 1)
    Files->restore();
  return judge(Run, Once);
}

Stop Bench::runForking(Runner &On, ForkQueue &Queue) {
  Descriptor Own = Stdin.open();
  Job Work = job(Own.get());
  Work.Limits = Usual;
  Stop Stopped = On.runForking(Basis, Work, Queue).Stopped;
  if (Runners.size() == 1)
    Files->restore();
  return Stopped;
}

Tried Bench::judge(const Observation &Run, const Verdict *Once) {
  std::lock_guard Guard(Mutex);
  return {Run.Config, Run.Stopped, Judging.judgeTrial(Run, Once),
          Run.Facts.LaterCalls > 0, Run.Ended.Status};
}

Tried Bench::tryPoint(Runner &On, const protocol::RunConfig &Config,
                      const Verdict *Once, bool Echo) {
  if (Echo)
    return runTrial(On, Config, Once, Echo, Generous);
  Tried First = runTrial(On, Config, Once, Echo, Usual);
  // The other trials may have been what filled the memory.
  bool Crowded = isForMemory(First.Stopped) ||
                 (First.Stopped == Stop::NoRoom && Runners.size() > 1);
  const Charge *Hang = First.Decided.find(Kind::Hang);
  if (Hang) {
    std::lock_guard Guard(Mutex);
    if (Options.Timeout || SureHangs.count(Hang->id()))
      return First;
  } else if (!Crowded && !First.Decided.MayDoBetter) {
    return First;
  }
  // An error path may just be slow, and threads may have raced.
  Tried Second = runTrial(On, Config, Once, Echo, Generous, Crowded);
  if (!Crowded && isForMemory(Second.Stopped))
    Second = runTrial(On, Config, Once, Echo, Generous, /*Alone=*/true);
  if ((Hang = Second.Decided.find(Kind::Hang))) {
    std::lock_guard Guard(Mutex);
    SureHangs.insert(Hang->id());
  }
  return Second;
}

} // namespace ot
