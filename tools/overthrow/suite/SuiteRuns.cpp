#include "suite/SuiteRuns.h"

#include "execution/TestPrograms.h"
#include "overthrow/internal/marks.h"
#include "suite/BuildTargets.h"
#include "suite/Runners.h"
#include "supervisor/Pipes.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ProcessTree.h"

#include <filesystem>
#include <list>
#include <thread>

namespace ot {

bool mayBeSuite(const TrialOptions &Options) {
  // Their runtime does not record all that it takes to start them again.
  if (runsWindowsPrograms(Options.Command))
    return false;
  // These two judge the results of the command as it is written.
  return Options.IsSurelySuite ||
         (Options.JudgeCommand.empty() && Options.ComparedFiles.empty() &&
          (!Options.NoSandbox || isRunner(Options.Command)) &&
          ObjectFile(programOf(Options.Command))
              .section(OT_SOURCE_SECTION)
              .empty());
}

SuiteRuns::SuiteRuns(const TrialOptions &Options, RunnerPool &Pool)
    : Options(Options), Pool(Pool) {
  protocol::RunConfig Config{protocol::Mode::Suite};
  RunConditions How;
  if (auto Max = Options.Timeout; Max && !isRunner(Options.Command))
    How.Limits = {*Max, *Max, *Max};
  How.KeepsAllOutput = true;
  How.JudgedStatus = -1;
  // The suite may build its programs.
  How.KeepsFiles = [this](const Observation &Run) {
    auto Keep = [&](const std::string &Path) {
      if (Run.Outside.Files.count(Path)) {
        Programs.preserve(Path);
        BuildsPrograms = true;
      }
    };
    for (const ProcessLog &Each : Run.Facts.Processes)
      Keep(Each.Executable);
    for (const auto &[Key, Module] : Run.Facts.Modules)
      Keep(Module.Path);
    return false;
  };
  Pool.finishInput(Config, How);
  Survey = Pool.run(RunnerPool::Alone, Config, How);
  LaunchCounter Counter;
  for (const ProcessLog &Each : Survey.Facts.Processes)
    if (uint64_t Id = Counter.identify(TestProcess(Each)); Each.Exit)
      Statuses[Id] = Each.Exit->Status;
}

bool SuiteRuns::isSuite() const {
  if (isHang(Survey.Stopped) || Survey.Outside.Refused != Refusal::None)
    return false;
  const std::vector<ProcessLog> &All = Survey.Facts.Processes;
  return isRunner(Options.Command) ||
         (!All.empty() &&
          !All[0]
               .Launch.value_or(protocol::LaunchFacts{0, 0, true})
               .IsCommand &&
          Survey.Outside.Listeners.empty() && !Survey.Ended.HadOrphans);
}

const TestCode &SuiteRuns::testCode() {
  if (Tests)
    return *Tests;
  SourceList Sources = sourcesOf(Survey.Facts, Programs);
  TestCodeRules Rules = Options.TestRules;
  Rules.IsSuite = true;
  Tests = {Sources, Rules};
  // Asking the build system takes a while, so it is left for the programs that
  // nothing else speaks for.
  std::set<std::string> Seen;
  std::map<std::string, bool> InDoubt;
  for (const ProcessLog &Each : Survey.Facts.Processes) {
    if (!Seen.insert(Each.Executable).second)
      continue;
    SourceList Own;
    Own.add(Each.Executable, ObjectFile(Programs.sourceOf(Each.Executable)));
    if (std::none_of(
            Own.Files.begin(), Own.Files.end(),
            [&](const std::string &File) { return Tests->Files.count(File); }))
      InDoubt[Each.Executable] = false;
  }
  for (const ProcessLog &Each : Survey.Facts.Processes)
    if (auto Program = InDoubt.find(Each.Executable); Program != InDoubt.end())
      Program->second |= TestProcess(Each).Command.size() == 1;
  if (!Options.NoSandbox)
    Rules.TargetSources = findTestSources(InDoubt, Sources);
  return Tests.emplace(Sources, Rules);
}

/// The way from `Root` down to the process, without either.
static bool findAncestors(ProcessId Root, ProcessId Process,
                          std::vector<ProcessId> &Path) {
  for (ProcessId Child : childrenOf(Root)) {
    if (Child == Process)
      return true;
    Path.push_back(Child);
    if (findAncestors(Child, Process, Path))
      return true;
    Path.pop_back();
  }
  return false;
}

static bool enterFolder(const std::string &Folder) {
  std::error_code Error;
  std::filesystem::current_path(Folder, Error);
  return !Error;
}

namespace {

/// A runner that went on might give up on the test, and remove its files.
class Standstill {
public:
  Standstill(Runner &On, const std::vector<ProcessId> &Ancestors)
      : On(On), Ancestors(Ancestors) {
    for (ProcessId Each : Ancestors)
      On.reaper().control(Reaper::Pause, Each);
    if (On.sandbox())
      On.sandbox()->pause();
  }
  Standstill(const Standstill &) = delete;
  Standstill &operator=(const Standstill &) = delete;
  ~Standstill() {
    enterFolder(startFolder());
    if (On.sandbox())
      On.sandbox()->resume();
    for (auto Each = Ancestors.rbegin(); Each != Ancestors.rend(); ++Each)
      On.reaper().control(Reaper::Resume, *Each);
  }

private:
  Runner &On;
  const std::vector<ProcessId> &Ancestors;
};

} // namespace

bool SuiteRuns::handOver(
    Runner &On, const JobResult &SoFar, PausedProcess Process,
    const std::function<bool(const PausedProcess &)> &Visit) {
  std::vector<ProcessId> Ancestors;
  if (!findAncestors(On.reaper().pid(), Process.Pid, Ancestors))
    return true;
  Process.Test = nameOfTest(Process, Ancestors, SoFar);
  Process.ChangesSoFar = [&] {
    return On.sandbox() ? On.sandbox()->collect() : Effects();
  };
  std::optional<MemoryFile> Input;
  SuiteSetting &Setting = Process.Setting;
  Setting.Variables = Process.Variables;
  Setting.Stdin = peekAtInput(Process.Pid, Input);
  // It cannot have slept for longer than the whole suite took.
  Setting.CleanLimits.IdleSeconds = 2 + 2 * Survey.Seconds;
  Setting.CleanLimits.DeadlockSeconds = 1 + Survey.Seconds / size();
  Setting.CleanLimits.CpuSeconds = 10 + 100 * Survey.Ended.CpuSeconds;
  if (auto Known = Statuses.find(Process.Id); Known != Statuses.end())
    Setting.Status = Known->second;
  // The suite may have built the program anew since the last time.
  bool IsSame =
      std::exchange(LatestProgram, Process.Executable) == Process.Executable;
  if (!IsSame || BuildsPrograms)
    LatestNames = std::make_shared<Symbols>();
  Setting.Names = LatestNames;
  Setting.OuterSandbox = Pool.innerSandboxes();
  Standstill Paused(On, Ancestors);
  return !enterFolder(Process.Folder) || Visit(Process);
}

static bool hasWholeInput(const ProcessLog &Process) {
  std::optional<MemoryFile> Copy;
  return !peekAtInput(Process.Pid, Copy).IsEndless;
}

Stop SuiteRuns::visitProcesses(
    const std::function<bool(const PausedProcess &)> &Visit) {
  startFolder();
  LaunchCounter Counter;
  uint64_t Unread = 0;
  std::set<uint64_t> Taken;
  std::list<ProcessLog> Waiting;
  auto ReadLaunches = [&](Channel &Shared) {
    Log New = Shared.read(Unread);
    uint64_t Done = New.UnfinishedPosition;
    for (ProcessLog &Each : New.Processes) {
      if (!Each.Launch || !Each.Launch->Position ||
          &Each == &New.Processes.back())
        Done = std::min(Done, Each.Position);
      if (Each.Launch && Each.Launch->Position &&
          Taken.insert(Each.Launch->Position).second)
        Waiting.push_back(std::move(Each));
    }
    Unread += New.Processes.empty() ? 0 : Done;
  };
  bool GoesOn = true;
  std::exception_ptr Trouble;
  Observation Run = Pool.runPausing([&](Runner &On, Channel &Shared,
                                        const ResultSoFar &SoFar) {
    constexpr double MaxInputWait = 2;
    Stopwatch SinceProgress;
    for (ReadLaunches(Shared); GoesOn && !Waiting.empty();
         ReadLaunches(Shared)) {
      // In a pipeline, the writer comes first.
      auto Next = std::find_if(Waiting.begin(), Waiting.end(), hasWholeInput);
      if (Next == Waiting.end()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        if (TreeSample Others = On.reaper().sample();
            SinceProgress.seconds() <
            (Others.Working ? MaxInputWait : MaxInputWait / 100))
          continue;
        Next = Waiting.begin();
      }
      PausedProcess Process{TestProcess(*Next)};
      Process.Id = Counter.identify(Process);
      Process.Name = Counter.nameOf(Process);
      try {
        // The runner may have announced it since the notification.
        GoesOn = handOver(On, SoFar(), std::move(Process), Visit);
      } catch (const std::runtime_error &) {
        Trouble = std::current_exception();
        GoesOn = false;
      }
      if (GoesOn)
        Shared.release(Next->Launch.value_or(protocol::LaunchFacts{}));
      Waiting.erase(Next);
      SinceProgress.lap();
    }
    if (!GoesOn)
      On.reaper().control(Reaper::Kill);
  });
  if (Trouble)
    std::rethrow_exception(Trouble);
  return Run.Stopped;
}

bool SuiteRuns::outlastsSuite(const PausedProcess &Process,
                              const Effects &Own) const {
  std::set<std::string> Needed{Process.Folder, Process.Executable};
  for (const auto &[Path, Step] : Own.Reads)
    if (auto Written = Own.Files.find(Path);
        Written == Own.Files.end() || Step < Written->second.First.Step ||
        Written->second.Before.exists() > Written->second.WasRewritten)
      Needed.insert(Path);
  for (const auto &[Path, Change] : Own.Files)
    Needed.insert(folderOf(Path));
  if (std::error_code Unnamed; Process.Setting.Stdin.Path != NullDevice)
    Needed.insert(
        std::filesystem::canonical(Process.Setting.Stdin.Path, Unnamed)
            .generic_string());
  const auto &AtEnd = Survey.Outside.Files;
  Effects SoFar = Process.ChangesSoFar();
  for (const std::string &Path : Needed) {
    auto Now = SoFar.Files.find(Path);
    auto Last = AtEnd.find(Path);
    if (Last == AtEnd.end() ? Now != SoFar.Files.end()
                            : Last->second.After != (Now == SoFar.Files.end()
                                                         ? Last->second.Before
                                                         : Now->second.After))
      return false;
  }
  return std::all_of(Own.Servers.begin(), Own.Servers.end(), isSystemService);
}

} // namespace ot
