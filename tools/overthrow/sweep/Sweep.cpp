#include "sweep/Sweep.h"

#include "judge/Findings.h"
#include "supervisor/Interrupts.h"
#include "sweep/Bench.h"
#include "sweep/Coverage.h"
#include "sweep/Points.h"
#include "sweep/Progress.h"
#include "trial/Setup.h"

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
    Line.show("running the command with nothing failed");
    if (Stop Stopped = Trials.prepare(); Stopped != Stop::None) {
      Result.Unjudged["before any trial, " + whyStopped(Stopped)];
    } else {
      choose();
      tryAll();
      confirm();
      listUnreachedSites(Trials.surveys(), Trials.symbols(), Result);
    }
    Result.Notes.insert(Result.Notes.begin(), Trials.notes().begin(),
                        Trials.notes().end());
    auto Replay = [&](const protocol::Orders &Given) {
      return Trials.replayFor(Given);
    };
    Result.Findings = Found.list(Replay);
    Result.Reachable = Reachable.list(Replay);
    Result.Seconds = Elapsed.seconds();
    return Result;
  }

private:
  void choose() {
    for (const Charge &Each : Trials.cleanFaults())
      Found.add(Each, Trials.orders(), 0);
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
    Result.Chosen = Points.size();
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
  }

  size_t workers() {
    size_t Wanted = std::min<size_t>(
        Options.Jobs ? Options.Jobs : std::thread::hardware_concurrency(),
        Points.size());
    std::string Conflict = Trials.conflict();
    if (Wanted <= 1 || Conflict.empty() ||
        (Options.Independent && Options.ComparedFiles.empty()))
      return Wanted;
    Result.Notes.push_back("trials ran one at a time, as " + Conflict);
    return 1;
  }

  void tryAll() {
    for (size_t Count = workers(); Trials.runners().size() < Count;)
      Trials.addRunner();
    Line.count(0, Points.size(), 0);
    std::deque<std::future<void>> Working;
    for (Runner &Each : Trials.runners())
      Working.push_back(std::async(std::launch::async, [&] {
        try {
          for (size_t Index;
               !interruption() && (Index = Next++) < Points.size();)
            tryPoint(Each, Index);
        } catch (...) {
          Next = Points.size();
          throw;
        }
      }));
    for (std::future<void> &Each : Working)
      Each.get();
    if (uint64_t Left = Points.size() - Result.Tried) {
      Result.Unjudged[whyStopped(Stop::Interrupted)] += Left;
      Result.Outcomes[static_cast<size_t>(Outcome::Incomplete)] += Left;
    }
  }

  void tryPoint(Runner &On, size_t Index) {
    std::vector<std::pair<protocol::Orders, Tried>> Runs;
    auto Try = [&](bool Persistent) {
      protocol::Orders Given = Trials.orders(Points[Index], Persistent);
      Tried Run = Trials.tryPoint(
          On, Given, Runs.empty() ? nullptr : &Runs[0].second.Decided);
      Runs.emplace_back(Given, std::move(Run));
    };
    Try(Options.Modes == Failures::Persistent);
    if (Options.Modes == Failures::Both && Runs[0].second.WentOn)
      Try(true);

    std::lock_guard Guard(Mutex);
    Outcome Worst = Outcome::Recovered;
    std::string Shortcoming;
    for (const auto &[Given, Run] : Runs) {
      for (const Charge &Each : Run.Decided.Charges)
        Found.add(Each, Given, Index + 1);
      for (const Charge &Each : Run.Decided.Reachable)
        Reachable.add(Each, Given, Index + 1);
      Worst = std::max(Worst, Run.Decided.Result);
      if (!Run.Decided.Shortcoming.empty())
        Shortcoming = Run.Decided.Shortcoming;
    }
    Result.Trials += Runs.size();
    ++Result.Outcomes[static_cast<size_t>(Worst)];
    OnlyWrongOutput +=
        Worst == Outcome::Faulty &&
        std::all_of(Runs.begin(), Runs.end(), [](const auto &Run) {
          const std::vector<Charge> &Charges = Run.second.Decided.Charges;
          return std::all_of(Charges.begin(), Charges.end(),
                             [](const Charge &Each) {
                               return Each.What == Kind::WrongOutput;
                             });
        });
    if (!Shortcoming.empty())
      ++Result.Unjudged[Shortcoming];
    Line.count(++Result.Tried, Points.size(), Found.entries().size());
  }

  /// Output can depend on the time of day, which two clean runs in a row hide.
  void dropUnsteadyAnswers() {
    auto &Entries = Found.entries();
    auto IsWrongOutput = [](const auto &Entry) {
      return Entry.second.Found.What == Kind::WrongOutput;
    };
    if (std::none_of(Entries.begin(), Entries.end(), IsWrongOutput) ||
        Trials.recheckAnswers())
      return;
    for (auto Entry = Entries.begin(); Entry != Entries.end();)
      Entry = IsWrongOutput(*Entry) ? Entries.erase(Entry) : std::next(Entry);
    Result.Outcomes[static_cast<size_t>(Outcome::Faulty)] -= OnlyWrongOutput;
    Result.Outcomes[static_cast<size_t>(Outcome::Handled)] += OnlyWrongOutput;
  }

  /// Each finding's trial runs again, in a fresh process and alone.
  void confirm() {
    Line.show("confirming the findings");
    for (auto &[Id, Entry] : Found.entries()) {
      if (interruption())
        return;
      if (Entry.Given.Task != protocol::Mode::Trial)
        continue;
      Verdict Again = Trials.tryPoint(Trials.runners()[0], Entry.Given).Decided;
      Entry.Found.Flaky = !Again.has(Id) && !interruption();
    }
    dropUnsteadyAnswers();
  }

  const SweepOptions &Options;
  Stopwatch Elapsed;
  Bench Trials;
  std::vector<protocol::Point> Points;
  std::atomic<size_t> Next = 0;

  std::mutex Mutex;
  Progress Line;
  Findings Found, Reachable;
  uint64_t OnlyWrongOutput = 0;
  Report Result;
};

} // namespace

Report sweep(const SweepOptions &Options) { return Sweep(Options).run(); }

} // namespace ot
