#include "commands/Commands.h"

#include "execution/TrialOptions.h"
#include "overthrow/hash.h"
#include "report/Merge.h"
#include "suite/CTestList.h"
#include "supervisor/Interrupts.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "sweep/Resume.h"
#include "sweep/Sweep.h"
#include "trial/Setup.h"

#include <algorithm>
#include <fcntl.h>

namespace ot {
namespace {

/// Gives this process a test's folder and variables, for as long as it lives.
class TestEnvironment {
public:
  explicit TestEnvironment(const ListedTest &Test) {
    if (chdir(Test.Folder.c_str()) != 0)
      failWithErrno("cannot enter {}", Test.Folder);
    for (const auto &[Name, Value] : Test.Variables) {
      const char *Old = getenv(Name.c_str());
      Before[Name] = Old ? std::optional<std::string>(Old) : std::nullopt;
      // The sweep gathers the profiles itself.
      if (Name != "LLVM_PROFILE_FILE")
        apply(Name, Value);
    }
  }
  TestEnvironment(const TestEnvironment &) = delete;
  TestEnvironment &operator=(const TestEnvironment &) = delete;
  ~TestEnvironment() {
    for (const auto &[Name, Value] : Before)
      apply(Name, Value);
    [[maybe_unused]] int Failed = chdir(startFolder().c_str());
  }

private:
  static void apply(const std::string &Name,
                    const std::optional<std::string> &Value) {
    Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());
  }

  std::map<std::string, std::optional<std::string>> Before;
};

std::string replayPrefix(const ListedTest &Test) {
  std::string Removed, Set;
  for (const auto &[Name, Value] : Test.Variables)
    if (Value)
      Set += shellWord(Name + "=" + *Value) + " ";
    else
      Removed += "-u " + shellWord(Name) + " ";
  return fmt::format("cd {} && {}{}{}", shellWord(Test.Folder),
                     Test.Variables.empty() ? "" : "env ", Removed, Set);
}

std::string listed(const std::vector<std::string> &Names) {
  constexpr size_t MaxNamed = 5;
  std::string Text;
  for (size_t I = 0; I < std::min(Names.size(), MaxNamed); ++I)
    Text += (I ? ", " : "") + Names[I];
  return Names.size() > MaxNamed ? Text + " and others" : Text;
}

class Suite {
public:
  explicit Suite(const SweepOptions &Common) : Common(Common) {}

  void add(const ListedTest &Test) {
    if (Test.IsSweep)
      return Sweeps.push_back(Test.Name);
    if (interruption() || OutOfTime)
      return Unswept.push_back(Test.Name);
    try {
      if (Test.Command.empty())
        fail("its program is missing; build it, or name the configuration with "
             "-C");
      Test.IsFixture ? runOnce(Test) : absorb(Test.Name, sweepOne(Test));
    } catch (const SandboxRefused &) {
      throw;
    } catch (const NothingToSweep &Error) {
      Skipped.push_back(Test.Name);
      LastSkipReason = Error.what();
    } catch (const std::runtime_error &Error) {
      Whole.Unjudged.try_emplace({IncompleteReason::TestNotSwept,
                                  std::string(split(Error.what(), '\n')[0]),
                                  Test.Name});
    }
  }

  Report close() {
    if (!Swept && Whole.Unjudged.empty() && Unswept.empty())
      fail("no test has anything to sweep. {}",
           Skipped.empty()
               ? "Each is a fixture, or runs overthrow itself"
               : "For example, " + Skipped.back() + ": " + LastSkipReason);
    for (auto &[Note, Tests] : Notes)
      Whole.Notes.push_back(
          Tests.size() == Swept ? Note : listed(Tests) + ": " + Note);
    if (!Skipped.empty())
      Whole.Notes.push_back(
          "skipped, not instrumented, or with no point to try: " +
          listed(Skipped));
    if (!Fixtures.empty())
      Whole.Notes.push_back("run once as fixtures, and not swept: " +
                            listed(Fixtures));
    if (!Sweeps.empty())
      Whole.Notes.push_back("left out, as they run overthrow themselves: " +
                            listed(Sweeps));
    if (!Unswept.empty())
      Whole.Unjudged.try_emplace(
          {IncompleteReason::TestsLeft,
           counted(Unswept.size(), "test") + ": " + listed(Unswept)});
    // A shard that was stopped has seen only some of the builds and points.
    bool SawAll = Unswept.empty() && !OutOfTime && !interruption();
    Whole.Resume.Settings = describeJudging(Common);
    Whole.Resume.Build = SawAll ? fmt::format("{:016x}", Build) : "";
    if (Common.Own.Count)
      Whole.Shards = {Common.Own.Count,
                      {Common.Own.Index},
                      AllPoints,
                      SawAll ? fmt::format("{:016x}", Digest) : ""};
    return std::move(Whole);
  }

private:
  /// A second run might undo or repeat what other tests depend on.
  void runOnce(const ListedTest &Test) {
    TestEnvironment Own(Test);
    if (Printed Ran = runHelper(Test.Command);
        Ran.Succeeded == Test.WillFail && !Test.IsJudgedByOutput)
      fail("it is a fixture, and fails. {}", Ran.Complaint);
    Fixtures.push_back(Test.Name);
  }

  Report sweepOne(const ListedTest &Test) const {
    SweepOptions Options = Common;
    Options.Command = Test.Command;
    Options.IsPartOfSuite = true;
    Options.RescuePath.clear();
    Options.IgnoreOutput |= Test.IsJudgedByOutput;
    // A test that fails may stop short of the code that it is for.
    Options.CheckCleanStatus = [&](int Status) {
      if (Status == Test.SkipStatus)
        fail<NothingToSweep>("it skips itself");
      if ((Status != 0) != Test.WillFail &&
          (Status > 125 || !Test.IsJudgedByOutput))
        fail("it does not pass with nothing failed, but ends with status {}",
             Status);
    };
    // The runtime's accounting slows the test down.
    if (Test.Timeout)
      Options.CleanSeconds = 3 * *Test.Timeout;
    Options.ReplayPrefix = replayPrefix(Test);
    Options.Own.FirstTurn =
        __ot::hashBytes(Test.Name.data(), Test.Name.size()) >> 32;
    TestEnvironment Own(Test);
    return sweep(Options);
  }

  void absorb(const std::string &Name, Report Part) {
    fmt::print(stderr, "overthrow: {}: {} tried, {}\n", printable(Name),
               counted(Part.Tried, "point"),
               counted(Part.Findings.size(), "finding"));
    ++Swept;
    if (!Part.Seen)
      Part.Unjudged = {{{IncompleteReason::TestStopped, "", Name}, 0}};
    OutOfTime = Common.Bounds.Seconds && !Part.Seen;
    for (auto *List : {&Part.Findings, &Part.Reachable})
      for (Finding &Each : *List) {
        for (std::string &Scope : Each.Tests)
          if (Scope != Name)
            Scope.insert(0, Name + ": ");
        if (Each.Tests.empty())
          Each.Tests = {Name};
      }
    for (const std::string &Note : std::exchange(Part.Notes, {}))
      Notes[Note].push_back(Name);
    Build = __ot::hashBytes(Part.Resume.Build.data(), Part.Resume.Build.size(),
                            Build);
    Digest = __ot::hashBytes(Part.Shards.Digest.data(),
                             Part.Shards.Digest.size(), Digest);
    AllPoints += Part.Shards.Points;
    mergeReport(Whole, std::move(Part), Relation::OtherSweep);
  }

  const SweepOptions &Common;
  Report Whole;
  size_t Swept = 0;
  bool OutOfTime = false;
  uint64_t Build = 0, Digest = 0, AllPoints = 0;
  std::map<std::string, std::vector<std::string>> Notes;
  std::vector<std::string> Skipped, Fixtures, Sweeps, Unswept;
  std::string LastSkipReason;
};

} // namespace

int ctestCommand(const CTestRequest &Request) {
  // These are fixed before any test changes the folder or PATH.
  startFolder();
  ownCommand();
  dup2(Descriptor(open("/dev/null", O_RDONLY)).get(), STDIN_FILENO);
  return sweepAndPublish(Request, [&](const SweepOptions &Common) {
    std::vector<ListedTest> Tests = listTests(Request.Folder, Request.ForCTest);
    if (Tests.empty())
      fail("'{}' has no {}test", Request.Folder,
           Request.ForCTest.empty() ? "" : "such ");
    Suite All(Common);
    for (const ListedTest &Each : Tests)
      All.add(Each);
    Report Result = All.close();
    Result.Command = {"ctest", "--test-dir", Request.Folder};
    Result.Command.insert(Result.Command.end(), Request.ForCTest.begin(),
                          Request.ForCTest.end());
    return Result;
  });
}

} // namespace ot
