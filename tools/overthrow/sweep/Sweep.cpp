#include "sweep/Sweep.h"

#include "report/Json.h"
#include "support/Text.h"
#include "sweep/Coverage.h"
#include "sweep/Ledger.h"
#include "sweep/Points.h"
#include "sweep/Progress.h"
#include "trial/Setup.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace ot {
namespace {

class Sweep {
public:
  explicit Sweep(const SweepOptions &Options)
      : Options(Options), Trials(Options) {}

  Report run() {
    Result.Command = Options.Command;
    resume();
    Line.show("running the command with nothing failed");
    if (Stop Stopped = Trials.prepare(); Stopped != Stop::None) {
      Account.addUntried(
          0, fmt::format("in the clean run, {}", whyStopped(Stopped)));
      if (Result.Tried)
        Result.Notes.push_back("this only repeats " + Options.ResumePath +
                               ", and the program may have changed since");
    } else {
      identify();
      choose();
      tryAll();
      confirm();
      listUnreachedSites(Trials.surveys(), Trials.symbols(), Result);
    }
    Result.Seconds = Elapsed.seconds();
    return Account.close(Trials);
  }

private:
  void resume() {
    std::string Settings = describeSettings(Options);
    if (!Options.ResumePath.empty()) {
      Report Earlier = readJson(Options.ResumePath);
      try {
        if (Earlier.Resume.Settings.empty())
          fail("it is not the report of one sweep");
        if (Earlier.Resume.Settings != Settings)
          fail("it was made with\n  {}\nand not with\n  {}",
               printable(Earlier.Resume.Settings), printable(Settings));
        Account.carryOver(Earlier);
      } catch (const std::runtime_error &Error) {
        fail("cannot resume from '{}': {}", Options.ResumePath, Error.what());
      }
    }
    Result.Resume.Settings = Settings;
  }

  void identify() {
    if (Options.JsonPath.empty() && Options.ResumePath.empty())
      return;
    std::string Build = identifyBuild(Options.Command[0], Trials.surveys());
    if (!Result.Resume.Build.empty() && Result.Resume.Build != Build)
      fail("cannot resume from '{}': the program has changed since, or its "
           "input has; sweep it "
           "without --resume",
           Options.ResumePath);
    Result.Resume.Build = Build;
  }

  void choose() {
    for (const Charge &Each : Trials.cleanFaults())
      Account.Found.add(Each, Trials.orders(), 0);
    Filter Wanted = Options.Wanted;
    std::vector<SeenContext> Kept;
    for (const SeenContext &Each : seenContexts(Trials.surveys())) {
      Result.Seen += Each.Occurrences;
      if (Wanted.empty() ||
          Wanted.admits(Trials.symbols().resolve(*Each.Where)))
        Kept.push_back(Each);
      else
        Result.Filtered += Each.Occurrences;
    }
    Points = choosePoints(Kept, Options.Points);
    if (!Result.Seen)
      fail(
          "'{}' reached no allocation that could be failed. Give it input that "
          "makes it work, and compile its libraries with overthrow-cc too; if "
          "it calls activateOverthrower, only its active, unpaused regions "
          "count.\nIt {}",
          Options.Command[0], describeEnding(Trials.cleanRun()));
    if (Points.empty())
      fail("--only and --skip leave none of the command's {} allocations",
           Result.Seen);
    for (const std::string &Rule : Wanted.unusedRules())
      Result.Notes.push_back(Rule + " matches no allocation");
    size_t All = Points.size();
    Points.erase(std::remove_if(Points.begin(), Points.end(),
                                [&](const protocol::Point &Each) {
                                  return Account.isJudged(Each);
                                }),
                 Points.end());
    // A few points may come and go with the address layout.
    if ((All - Points.size()) * 10 < Result.Tried * 9)
      fail("cannot resume from '{}': its points are not this sweep's; has the "
           "input or a filter changed?",
           Options.ResumePath);
    if (Result.Tried)
      Result.Notes.push_back(fmt::format("{} had judged {}", Options.ResumePath,
                                         counted(Result.Tried, "point")));
    Result.Chosen = Result.Tried + Points.size();
  }

  size_t workers() {
    size_t Wanted =
        Options.Jobs
            ? Options.Jobs
            : Trials.governor().workersFor(Trials.cleanRun().Ended.PeakBytes);
    Wanted = std::clamp<size_t>(Points.size(), 1, Wanted);
    std::string Conflict = Trials.conflict();
    if (Wanted == 1 || Conflict.empty() ||
        (Options.Independent && Options.ComparedFiles.empty()))
      return Wanted;
    Result.Notes.push_back("trials ran one at a time, as " + Conflict);
    return 1;
  }

  void tryAll() {
    for (Result.Workers = workers(); Trials.runners().size() < Result.Workers;)
      Trials.addRunner();
    Line.count(0, Points.size(), 0);
    std::deque<std::future<void>> Working;
    for (Runner &Each : Trials.runners())
      Working.push_back(std::async(std::launch::async, [&] {
        try {
          for (size_t Index;
               Halted == Stop::None && (Index = Next++) < Points.size();)
            tryPoint(Each, Index);
        } catch (...) {
          Halted = Stop::Interrupted;
          throw;
        }
      }));
    for (std::future<void> &Each : Working)
      Each.get();
    if (uint64_t Left = Result.Chosen - Result.Tried)
      Account.addUntried(Left, whyStopped(Halted));
  }

  void tryPoint(Runner &On, size_t Index) {
    std::vector<Tried> Runs;
    Runs.reserve(2);
    auto Try = [&](bool Persistent) {
      Runs.push_back(
          Trials.tryPoint(On, Trials.orders(Points[Index], Persistent),
                          Runs.empty() ? nullptr : &Runs[0].Decided));
    };
    Try(Options.Modes == Failures::Persistent);
    if (endsAllWork(Runs[0].Stopped)) {
      Halted = Runs[0].Stopped;
      return;
    }
    if (Options.Modes == Failures::Both && Runs[0].WentOn &&
        !isForMemory(Runs[0].Stopped))
      Try(true);
    if (endsAllWork(Runs.back().Stopped))
      Halted = Runs.back().Stopped;

    constexpr unsigned MostNamed = 3;
    if (isForMemory(Runs.back().Stopped) && Runaways++ < MostNamed) {
      std::lock_guard Guard(Mutex);
      Result.Notes.push_back("this trial was stopped for memory: " +
                             Trials.replayFor(Runs.back().Given));
    }
    std::lock_guard Guard(Mutex);
    Account.addPoint(Runs, Index + 1);
    Line.count(++Done, Points.size(), Account.Found.entries().size());
  }

  /// Each finding's trial runs again, in a fresh process and alone.
  void confirm() {
    Line.show("confirming the findings");
    Trials.governor().useReserve();
    bool HasWrongOutput = false;
    uint64_t Unconfirmed = 0;
    for (auto &[Id, Entry] : Account.Found.entries()) {
      if (Entry.Given.Task != protocol::Mode::Trial)
        continue;
      HasWrongOutput |= Entry.Found.What == Kind::WrongOutput;
      if (Halted == Stop::NoRoom) {
        ++Unconfirmed;
        continue;
      }
      Tried Again = Trials.tryPoint(Trials.runners()[0], Entry.Given);
      bool Cut = endsAllWork(Again.Stopped) || isForMemory(Again.Stopped);
      Unconfirmed += Cut;
      Entry.Found.Flaky = !Cut && !Again.Decided.has(Id);
    }
    if (Unconfirmed)
      Result.Notes.push_back("no rerun could be finished to confirm " +
                             counted(Unconfirmed, "finding"));
    // Output can depend on the time of day, which two clean runs in a row hide.
    else if (HasWrongOutput && !Trials.recheckAnswers())
      Account.dropWrongOutput();
  }

  const SweepOptions &Options;
  Stopwatch Elapsed;
  Bench Trials;
  /// Those that are still to be judged.
  std::vector<protocol::Point> Points;
  std::atomic<size_t> Next = 0;
  std::atomic<Stop> Halted = Stop::None;
  std::atomic<unsigned> Runaways = 0;

  std::mutex Mutex;
  Progress Line;
  size_t Done = 0;
  Ledger Account;
  Report &Result = Account.Result;
};

} // namespace

Report sweep(const SweepOptions &Options) { return Sweep(Options).run(); }

} // namespace ot
