#include "sweep/Scheduler.h"

#include "overthrow/hash.h"
#include "sweep/ForkEngine.h"
#include "sweep/Progress.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace ot {

std::optional<protocol::RunConfig> nextTrial(const protocol::RunConfig &Clean,
                                             Failures Modes,
                                             const SelectedPoint &Target,
                                             const std::vector<Trial> &SoFar) {
  if (SoFar.empty()) {
    protocol::RunConfig First =
        trialConfig(Clean, Target.Where, Modes == Failures::Persistent);
    First.RunsOn = Target.RunsOn && !First.Persistent;
    return First;
  }
  // With no later point, a persistent failure would be the same trial again.
  const Trial &Last = SoFar.back();
  if (Modes == Failures::Both && !Last.Config.Persistent &&
      Last.MetLaterPoint && !isForMemory(Last.Stopped) &&
      !endsAllWork(Last.Stopped))
    return trialConfig(Clean, Target.Where, /*Persistent=*/true);
  return std::nullopt;
}

namespace {

/// One pass over all points.
class Scheduler {
public:
  Scheduler(const SweepOptions &Options, TrialExecutor &Executor,
            const std::vector<SelectedPoint> &Points, Progress &Line,
            const Checkpointer &Save)
      : Options(Options), Executor(Executor), Line(Line), Save(Save),
        Results(Points) {}

  /// Nothing is forked if there is a reason not to.
  ResultTable run(std::optional<NoFork> Reason) {
    const std::vector<PointResult> &Points = Results.Points;
    Line.count(0, Points.size(), 0);
    // Copies are made in the program's order, so where time may run out, first
    // occurrences get a run of their own.
    size_t Firsts = !Options.Bounds.Seconds
                        ? 0
                        : std::count_if(Points.begin(), Points.end(),
                                        [](const PointResult &Each) {
                                          return Each.Where.Occurrence == 1;
                                        });
    for (auto [Begin, End] : {std::pair<size_t, size_t>(0, Firsts),
                              std::pair(Firsts, Points.size())}) {
      if (auto Why = Reason ? Reason
                            : whyNotFork(Options, Executor.Clean, End - Begin))
        for (size_t Index = Begin; Index < End; ++Index)
          Results.Points[Index].Rerun = *Why;
      else if (Begin < End && Halted == Stop::None)
        fork(Begin, End);
      rerun(Begin, End);
    }
    Results.Halted = Halted;
    confirm();
    return std::move(Results);
  }

private:
  void onAllWorkers(const std::function<void(size_t Worker)> &Work) {
    std::deque<std::future<void>> Threads;
    for (size_t Worker = 0; Worker < Executor.Pool.size(); ++Worker)
      Threads.push_back(std::async(std::launch::async, [&, Worker] {
        try {
          Work(Worker);
        } catch (...) {
          Halted = Stop::Interrupted;
          throw;
        }
      }));
    for (std::future<void> &Each : Threads)
      Each.get();
  }

  void record(size_t Index, const std::vector<Trial> &Trials) {
    std::lock_guard Guard(Mutex);
    Results.record(Index, Trials);
    Line.count(++Done, Results.Points.size(), Results.findingCount());
    if (Save && SinceSave.seconds() >= SaveInterval) {
      // It may take a fiftieth of the time.
      SinceSave.lap();
      Save(Results);
      SaveInterval = 50 * SinceSave.lap();
    }
  }

  void fork(size_t Begin, size_t End) {
    onAllWorkers([&](size_t Worker) {
      // Neighbours cost about the same, so each worker gets one of each group,
      // by a hash: a fixed stride could coincide with a pattern in the program.
      std::vector<size_t> Share;
      for (size_t Index = Begin, Count = Executor.Pool.size(); Index < End;
           ++Index)
        if ((Index + __ot::mixHash(0, Index / Count) % Count) % Count == Worker)
          Share.push_back(Index);
      if (Share.empty())
        return;
      ForkEngine Engine(Options, Executor, Results.Points,
                        [&](size_t Index, const std::vector<Trial> &Trials) {
                          record(Index, Trials);
                        });
      if (Stop Stopped = Engine.run(Worker, std::move(Share));
          endsAllWork(Stopped))
        Halted = Stopped;
    });
  }

  void rerun(size_t Begin, size_t End) {
    std::atomic<size_t> Next = Begin;
    onAllWorkers([&](size_t Worker) {
      for (size_t Index; Halted == Stop::None && (Index = Next++) < End;)
        if (Results.Points[Index].Rerun)
          rerunPoint(Worker, Index);
    });
  }

  void rerunPoint(size_t Worker, size_t Index) {
    std::vector<Trial> Trials;
    while (auto Config = nextTrial(Executor.Clean.Config, Options.Modes,
                                   Results.Points[Index], Trials))
      Trials.push_back(Executor.run(
          Worker, *Config, Trials.empty() ? nullptr : &Trials[0].Judgement));
    if (endsAllWork(Trials.back().Stopped))
      Halted = Trials.back().Stopped;
    if (!endsAllWork(Trials[0].Stopped))
      record(Index, Trials);
  }

  Confirmation repeat(const Sample &Shown) {
    std::string Id = Shown.Seen.id();
    if (Halted == Stop::NoRoom)
      return Confirmation::Unfinished;
    if (protocol::RunConfig Short = Shown.Config;
        std::exchange(Short.RunsOn, 0) &&
        Executor.run(RunnerPool::Alone, Short).Judgement.has(Id)) {
      Results.ShownInTest.insert(Id);
      return Confirmation::Confirmed;
    }
    // Output may differ now and then by itself, which no clean run has shown.
    for (int Left = Shown.Seen.WrongParts.empty() ? 1 : 4; Left; --Left) {
      Trial Again = Executor.run(RunnerPool::Alone, Shown.Config);
      if (endsAllWork(Again.Stopped) || isForMemory(Again.Stopped))
        return Confirmation::Unfinished;
      if (!Again.Judgement.has(Id))
        return Confirmation::Flaky;
    }
    return Confirmation::Confirmed;
  }

  /// Each finding's trial runs again, in a fresh process and alone.
  void confirm() {
    Line.show("confirming the findings");
    Executor.Pool.Resources.useReserve();
    std::set<std::string> WrongParts;
    std::map<std::string, unsigned> Tries;
    bool AllFinished = true;
    for (const Sample *Each : Results.samples()) {
      std::string Id = Each->Seen.id();
      WrongParts.insert(Each->Seen.WrongParts.begin(),
                        Each->Seen.WrongParts.end());
      // Chance output may have come before a real fault with the same id.
      unsigned MaxTries = Each->Seen.WrongParts.empty() ? 1 : 8;
      if (Each->List != &Report::Findings || ++Tries[Id] > MaxTries ||
          (Tries[Id] > 1 && !Results.isFlaky(Id)))
        continue;
      Confirmation Answer = Results.Confirmations[Id] = repeat(*Each);
      AllFinished &= Answer != Confirmation::Unfinished;
      if (Answer == Confirmation::Flaky)
        Results.Unrepeated.insert(Each);
    }
    if (!WrongParts.empty() && AllFinished)
      Executor.Clean.recheckOutput();
    for (const std::string &Part : WrongParts)
      if (!Executor.Clean.TrialJudge.expected().isSteady(Part))
        Results.UnsteadyParts.insert(Part);
  }

  const SweepOptions &Options;
  TrialExecutor &Executor;
  std::atomic<Stop> Halted = Stop::None;
  /// Guards the rest.
  std::mutex Mutex;
  Progress &Line;
  const Checkpointer &Save;
  Stopwatch SinceSave;
  double SaveInterval = 0;
  ResultTable Results;
  size_t Done = 0;
};

} // namespace

ResultTable tryPoints(const SweepOptions &Options, TrialExecutor &Executor,
                      const std::vector<SelectedPoint> &Points, Progress &Line,
                      const Checkpointer &Save) {
  ResultTable Results =
      Scheduler(Options, Executor, Points, Line, Save).run({});
  // Fresh processes are the reference. If one disagrees with a copy, nothing
  // that the copies showed is kept.
  if (Results.Halted == Stop::None && Results.copiesAreInDoubt())
    return Scheduler(Options, Executor, Points, Line, Save)
        .run(NoFork::Unconfirmed);
  return Results;
}

} // namespace ot
