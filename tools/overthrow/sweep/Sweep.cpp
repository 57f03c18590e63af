#include "sweep/Sweep.h"

#include "overthrow/hash.h"
#include "report/Json.h"
#include "support/Text.h"
#include "sweep/ForkEngine.h"
#include "sweep/Ledger.h"
#include "sweep/Progress.h"
#include "sweep/Selection.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>

namespace ot {
namespace {

class Sweep {
public:
  explicit Sweep(const SweepOptions &Options)
      : Options(Options), Trials(Options) {}

  Report run() {
    Result.Command = Options.Command;
    if (Options.Own.Count)
      Result.Shards = {Options.Own.Count, {Options.Own.Index}, 0, ""};
    if (!Options.Calls.isDefault())
      Result.Unit = "possible failure";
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
      tryAndConfirm();
      mapSites(Trials.surveys(), Account.states(), Trials.symbols(), Result);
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
    if (!Options.IsStored && Options.ResumePath.empty())
      return;
    std::string Build = identifyBuild(Options.Command[0], Trials.surveys());
    if (!Result.Resume.Build.empty() && Result.Resume.Build != Build)
      fail("cannot resume from '{}': the program has changed since; sweep it "
           "without --resume",
           Options.ResumePath);
    Result.Resume.Build = Build;
  }

  void choose() {
    for (const Charge &Each : Trials.cleanFaults())
      Account.Found.add(Each, Trials.orders(), 0);
    Chosen = selectPoints(Options, Trials, Account);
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

  /// Runs `Work` on every runner, each in a thread, with the runner's number.
  void onAllRunners(const std::function<void(Runner &, size_t)> &Work) {
    std::deque<std::future<void>> Working;
    for (size_t Number = 0; Number < Trials.runners().size(); ++Number)
      Working.push_back(std::async(std::launch::async, [&, Number] {
        try {
          Work(Trials.runners()[Number], Number);
        } catch (...) {
          Halted = Stop::Interrupted;
          throw;
        }
      }));
    for (std::future<void> &Each : Working)
      Each.get();
  }

  void tryAll() {
    for (Result.Workers = workers(); Trials.runners().size() < Result.Workers;)
      Trials.addRunner();
    Line.count(0, Points.size(), 0);
    // Copies are made in the program's order, so first occurrences get a run of
    // their own where time may run out.
    size_t Firsts = Options.Bounds.Seconds
                        ? std::count_if(Points.begin(), Points.end(),
                                        [](const protocol::Point &Each) {
                                          return Each.Occurrence == 1;
                                        })
                        : 0;
    for (auto [Begin, End] : {std::pair<size_t, size_t>(0, Firsts),
                              std::pair(Firsts, Points.size())})
      if (Begin < End && Halted == Stop::None)
        rerun(fork(Begin, End));
    if (uint64_t Left = Result.Chosen - Result.Tried)
      Account.addUntried(Left, whyStopped(Halted));
  }

  /// Returns the places of the points that are left for fresh processes.
  std::vector<size_t> fork(size_t Begin, size_t End) {
    std::vector<size_t> Left;
    std::string Reason =
        ForkingMisled ? "a fresh process did not confirm what a copy showed"
                      : whyNotFork(Options, Trials, End - Begin);
    if (!Reason.empty()) {
      Left.resize(End - Begin);
      std::iota(Left.begin(), Left.end(), Begin);
      Result.Rerun[Reason] += Left.size();
      return Left;
    }
    onAllRunners([&](Runner &On, size_t Number) {
      // Neighbours cost about the same, and a stride could fall in with a
      // pattern.
      std::vector<size_t> Share;
      for (size_t Place = Begin, Count = Trials.runners().size(); Place < End;
           ++Place)
        if ((Place + __ot::mixHash(0, Place / Count) % Count) % Count == Number)
          Share.push_back(Place);
      ForkEngine Engine(Options, Trials,
                        [&](size_t Place, const std::vector<Tried> &Runs) {
                          record(Place, Runs, /*Forked=*/true);
                        });
      if (Share.empty())
        return;
      if (Stop Stopped = Engine.run(On, Points, std::move(Share));
          endsAllWork(Stopped))
        Halted = Stopped;
      std::lock_guard Guard(Mutex);
      for (auto [Place, Why] : Engine.leftOver()) {
        Left.push_back(Place);
        if (Halted == Stop::None)
          ++Result.Rerun[Why];
      }
    });
    std::sort(Left.begin(), Left.end());
    return Left;
  }

  void rerun(const std::vector<size_t> &Places) {
    std::atomic<size_t> Next = 0;
    onAllRunners([&](Runner &On, size_t) {
      for (size_t Index;
           Halted == Stop::None && (Index = Next++) < Places.size();)
        tryPoint(On, Places[Index]);
    });
  }

  void record(size_t Place, const std::vector<Tried> &Runs, bool Forked) {
    std::lock_guard Guard(Mutex);
    Account.addPoint(Runs, Chosen.Orders[Place]);
    Result.Forked += Forked ? Runs.size() : 0;
    Line.count(++Done, Points.size(), Account.Found.entries().size());
  }

  /// Fresh processes are the reference. If they disagree with a copy, nothing
  /// that the copies showed is kept.
  void tryAndConfirm() {
    Ledger Before = Account;
    tryAll();
    confirm();
    auto &Entries = Account.Found.entries();
    if (Result.Forked == Before.Result.Forked || Halted != Stop::None ||
        std::none_of(Entries.begin(), Entries.end(),
                     [](const auto &Each) { return Each.second.Found.Flaky; }))
      return;
    Account = std::move(Before);
    ForkingMisled = true;
    Done = 0;
    tryAll();
    confirm();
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

    constexpr unsigned MaxNamed = 3;
    if (isForMemory(Runs.back().Stopped) && Runaways++ < MaxNamed) {
      std::lock_guard Guard(Mutex);
      Result.Notes.push_back("this trial was stopped for memory: " +
                             Trials.replayFor(Runs.back().Config));
    }
    record(Index, Runs, /*Forked=*/false);
  }

  /// Each finding's trial runs again, in a fresh process and alone.
  void confirm() {
    Line.show("confirming the findings");
    Trials.governor().useReserve();
    bool HasWrongOutput = false;
    uint64_t Unconfirmed = 0;
    for (auto &[Id, Entry] : Account.Found.entries()) {
      if (Entry.Config.Kind != protocol::Mode::Trial)
        continue;
      HasWrongOutput |= Entry.Found.What == Kind::WrongOutput;
      if (Halted == Stop::NoRoom) {
        ++Unconfirmed;
        continue;
      }
      Tried Again = Trials.tryPoint(Trials.runners()[0], Entry.Config);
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
  Selection Chosen;
  std::vector<protocol::Point> &Points = Chosen.Points;
  bool ForkingMisled = false;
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
