#include "sweep/Scheduler.h"

#include "overthrow/hash.h"
#include "sweep/Chains.h"
#include "sweep/ForkEngine.h"
#include "sweep/Progress.h"
#include "trial/PointName.h"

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
        trialConfig(Clean, Target.Chain, Modes == Failures::Persistent);
    First.RunsOn = Target.RunsOn && !First.Persistent;
    return First;
  }
  // With no later point, a persistent failure would be the same trial again.
  // So it would right after a failure that has had its persistent trial.
  const Trial &Last = SoFar.back();
  if (Modes == Failures::Both && !Last.Config.Persistent &&
      Last.MetLaterPoint && !Target.IsNext && !isForMemory(Last.Stopped) &&
      !endsAllWork(Last.Stopped))
    return trialConfig(Clean, Target.Chain, /*Persistent=*/true);
  return std::nullopt;
}

const Verdict *earlierFaults(const PointResult &Point,
                             const std::vector<Trial> &SoFar) {
  return SoFar.empty() || SoFar[0].Judgement.Diagnostics.empty()
             ? Point.Before.get()
             : &SoFar[0].Judgement;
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

  ResultTable run() {
    const std::vector<PointResult> &Points = Results.Points;
    std::vector<uint64_t> &Known = Executor.Pool.KnownContexts;
    Known = keysOfContexts(Executor.Clean.Logs);
    Line.count(0, Points.size(), 0);
    for (size_t Length = 1, Begin = 0; Begin < Points.size(); ++Length) {
      Base.Explores = Length < Options.Depth;
      size_t End = Points.size();
      // Copies are made in the program's order, so where time may run out,
      // first occurrences get a run of their own.
      size_t Firsts = Begin;
      while (Options.Bounds.Seconds && Firsts < End &&
             Points[Firsts].Chain.last().Occurrence == 1)
        ++Firsts;
      tryRange(Begin, Firsts);
      tryRange(Firsts, End);
      extendChains(Options, Executor.Names, Known, Results);
      Begin = End;
    }
    confirm();
    if (size_t Count =
            Halted == Stop::None ? Results.forgetDoubtfulCopies() : 0) {
      Done -= Count;
      Base.Explores = false;
      rerun(0, Points.size());
      confirm();
    }
    Results.Halted = Halted;
    return std::move(Results);
  }

private:
  void tryRange(size_t Begin, size_t End) {
    if (auto Why = whyNotFork(Options, Executor.Clean, End - Begin))
      for (size_t Index = Begin; Index < End; ++Index)
        Results.Points[Index].Rerun = *Why;
    else if (Begin < End && Halted == Stop::None)
      fork(Begin, End);
    rerun(Begin, End);
  }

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

  /// One run of the command, which fails the first `Shared` points of the
  /// chains itself and forks at the next.
  void forkRun(size_t Worker, std::vector<size_t> Share, uint32_t Shared) {
    if (Share.empty() || Halted != Stop::None)
      return;
    ForkEngine Engine(Options, Executor, Base, Results.Points,
                      [&](size_t Index, const std::vector<Trial> &Trials) {
                        record(Index, Trials);
                      });
    if (Stop Stopped = Engine.run(Worker, std::move(Share), Shared);
        endsAllWork(Stopped))
      Halted = Stopped;
  }

  void fork(size_t Begin, size_t End) {
    // A long error path is worth a run of its own, which forks along it. For a
    // short one, a copy that is made at the first point takes the whole chain.
    constexpr size_t LongPath = 32;
    uint32_t Shared = Results.Points[Begin].Chain.Length - 1;
    std::map<std::string, std::vector<size_t>> ByPath;
    for (size_t Index = Begin; Index < End; ++Index)
      ByPath[chainName(Results.Points[Index].Chain.part(0, Shared))].push_back(
          Index);
    onAllWorkers([&](size_t Worker) {
      // Neighbours cost about the same, so each worker gets one of each group,
      // by a hash: a fixed stride could coincide with a pattern in the program.
      auto IsOthers = [&, Count = Executor.Pool.size()](size_t Index) {
        return (Index + __ot::mixHash(0, Index / Count) % Count) % Count !=
               Worker;
      };
      std::vector<size_t> Rest;
      for (const auto &[Path, All] : ByPath) {
        std::vector<size_t> Own;
        bool IsLong = All.size() >= LongPath;
        std::remove_copy_if(All.begin(), All.end(),
                            std::back_inserter(IsLong ? Own : Rest), IsOthers);
        forkRun(Worker, std::move(Own), Shared);
      }
      forkRun(Worker, std::move(Rest), 0);
    });
  }

  void rerun(size_t Begin, size_t End) {
    std::atomic<size_t> Next = Begin;
    onAllWorkers([&](size_t Worker) {
      for (size_t Index; Halted == Stop::None && (Index = Next++) < End;)
        if (Results.Points[Index].Rerun && Results.Points[Index].Trials.empty())
          rerunPoint(Worker, Index);
    });
  }

  void rerunPoint(size_t Worker, size_t Index) {
    std::vector<Trial> Trials;
    while (auto Config =
               nextTrial(Base, Options.Modes, Results.Points[Index], Trials))
      Trials.push_back(Executor.run(
          Worker, *Config, earlierFaults(Results.Points[Index], Trials)));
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

  /// That takes seconds for each, so the workers share them.
  void proveHangs() {
    std::map<std::string, const Sample *> Unproven;
    for (const Sample *Each : Results.samples())
      if (std::string Id = Each->Seen.id(); Each->Seen.What == Kind::Hang &&
                                            !Results.Confirmations.count(Id) &&
                                            !Executor.Retries.isProven(Id))
        Unproven.emplace(Id, Each);
    if (Unproven.size() < 2 || Options.Timeout)
      return;
    onAllWorkers([&](size_t Worker) {
      for (std::unique_lock Guard(Mutex); !Unproven.empty(); Guard.lock()) {
        const Sample *Next = Unproven.extract(Unproven.begin()).mapped();
        Guard.unlock();
        Executor.run(Worker, Next->Config);
      }
    });
  }

  /// The sweep's own clean runs have the same time, random bytes and addresses,
  /// so only further ones show what varies with those.
  void recheckOutput() {
    std::set<std::string> WrongParts;
    for (const Sample *Each : Results.samples())
      WrongParts.insert(Each->Seen.WrongParts.begin(),
                        Each->Seen.WrongParts.end());
    if (!WrongParts.empty() && Halted != Stop::NoRoom)
      Executor.Clean.recheckOutput();
    for (const std::string &Part : WrongParts)
      if (!Executor.Clean.TrialJudge.expected().isSteady(Part))
        Results.UnsteadyParts.insert(Part);
  }

  /// Each finding's trial runs again, in a fresh process and alone.
  void confirm() {
    Line.show("confirming the findings");
    Executor.Pool.Resources.useReserve();
    // First, as time may run out.
    recheckOutput();
    proveHangs();
    const auto Earlier = Results.Confirmations;
    std::map<std::string, unsigned> Tries;
    for (const Sample *Each : Results.samples()) {
      std::string Id = Each->Seen.id();
      // Chance output may have come before a real fault with the same id.
      unsigned MaxTries = Each->Seen.WrongParts.empty() ? 1 : 8;
      if (Each->List != &Report::Findings || Earlier.count(Id))
        continue;
      if (unsigned Try = ++Tries[Id];
          Try > MaxTries || (Try > 1 && !Results.isFlaky(Id)))
        continue;
      Confirmation Answer = Results.Confirmations[Id] = repeat(*Each);
      if (Answer == Confirmation::Flaky)
        Results.Unrepeated.insert(Each);
    }
  }

  const SweepOptions &Options;
  TrialExecutor &Executor;
  /// What the trials' configurations are made from.
  protocol::RunConfig Base = Executor.Clean.Config;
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
  return Scheduler(Options, Executor, Points, Line, Save).run();
}

} // namespace ot
