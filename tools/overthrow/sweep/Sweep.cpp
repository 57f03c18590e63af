#include "sweep/Sweep.h"

#include "judge/Findings.h"
#include "supervisor/Input.h"
#include "supervisor/Interrupts.h"
#include "support/Clock.h"
#include "sweep/Points.h"
#include "sweep/Replay.h"
#include "trial/Setup.h"

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

namespace ot {
namespace {

class Sweep {
public:
  explicit Sweep(const SweepOptions &Options) : Options(Options) {}

  Report run() {
    Result.Command = Options.Command;
    survey();
    size_t Workers =
        Options.Jobs ? Options.Jobs : std::thread::hardware_concurrency();
    while (Runners.size() < std::min(Workers, Points.size()))
      Runners.emplace_back(Options.Command, trialEnvironment());
    std::vector<std::future<void>> Working;
    Working.reserve(Runners.size());
    for (Runner &Each : Runners)
      Working.push_back(std::async(std::launch::async, [&] { work(Each); }));
    for (std::future<void> &Each : Working)
      Each.get();
    if (uint64_t Left = Points.size() - std::min(Next.load(), Points.size())) {
      Result.Unjudged["the sweep was interrupted"] += Left;
      Result.Outcomes[static_cast<size_t>(Outcome::Incomplete)] += Left;
    }
    Result.Findings = Found.list();
    Result.Seconds = Elapsed.seconds();
    return Result;
  }

private:
  void survey() {
    Runner &First = Runners.emplace_back(Options.Command, trialEnvironment());
    protocol::Orders Given{protocol::Mode::Survey, false, false, {}};
    if (Stdin.isUnfinished())
      Stdin.finishBy([&](int Pipe) { First.run(Given, Pipe, {}); });
    Observation Clean = First.run(Given, Stdin.open().get(), {});
    if (Clean.Stopped != Stop::None) {
      Result.Unjudged["the clean run was interrupted"];
      return;
    }
    requireInstrumented(Clean, Options.Command[0]);
    Verdict Decided = Judging.acceptCleanRun(Clean);
    if (Decided.Died && Clean.Ended.Status)
      fail("with nothing failed, the command {}", describeEnding(Clean));
    record(Decided, Given, 0);
    Result.Notes = cleanRunNotes(Clean);

    std::vector<SeenContext> Seen = seenContexts(Clean.Facts);
    for (const SeenContext &Each : Seen)
      Result.Seen += Each.Occurrences;
    Points = choosePoints(Seen, Options.Points);
    Result.Chosen = Points.size();
    if (Points.empty())
      fail(
          "'{}' reached no allocation that could be failed. Give it input that "
          "makes it work, and compile its libraries with overthrow-cc too; if "
          "it calls activateOverthrower, only its active, unpaused regions "
          "count.\nIt {}",
          Options.Command[0], describeEnding(Clean));
    Limits.CpuSeconds =
        Options.Timeout.value_or(5 + 10 * Clean.Ended.CpuSeconds);
    Limits.IdleSeconds = Options.Timeout.value_or(5 + 10 * Clean.Seconds);
  }

  void record(const Verdict &Decided, const protocol::Orders &Given,
              uint64_t Order) {
    for (const Charge &Each : Decided.Charges)
      Found.add(Each, {Given.Persistent, Order},
                Stdin.supplyTo(replayCommand(Given, Options.Command)));
  }

  void work(Runner &Own) {
    for (size_t Index; !interruption() && (Index = Next++) < Points.size();) {
      Outcome Worst = Outcome::Recovered;
      std::string Shortcoming;
      for (bool Persistent : {false, true}) {
        if (Options.Modes ==
            (Persistent ? Failures::Once : Failures::Persistent))
          continue;
        protocol::Orders Given{protocol::Mode::Trial, Persistent, false,
                               Points[Index]};
        Observation Run = Own.run(Given, Stdin.open().get(), Limits);
        std::lock_guard Guard(Mutex);
        Verdict Decided = Judging.judgeTrial(Run);
        record(Decided, Given, Index + 1);
        ++Result.Trials;
        Worst = std::max(Worst, Decided.Result);
        if (Decided.Result == Outcome::Incomplete)
          Shortcoming = Decided.Shortcoming;
        if (!Run.Facts.WentOn)
          break;
      }
      std::lock_guard Guard(Mutex);
      ++Result.Tried;
      ++Result.Outcomes[static_cast<size_t>(Worst)];
      if (!Shortcoming.empty())
        ++Result.Unjudged[Shortcoming];
    }
  }

  const SweepOptions &Options;
  Stopwatch Elapsed;
  Input Stdin;
  std::deque<Runner> Runners;
  std::vector<protocol::Point> Points;
  Patience Limits;
  std::atomic<size_t> Next = 0;

  std::mutex Mutex;
  Symbols Names;
  Judge Judging{Names};
  Findings Found;
  Report Result;
};

} // namespace

Report sweep(const SweepOptions &Options) { return Sweep(Options).run(); }

} // namespace ot
