#include "sweep/Scheduler.h"

#include "sweep/Chains.h"
#include "sweep/Confirming.h"
#include "sweep/ForkEngine.h"
#include "sweep/Passes.h"
#include "sweep/Progress.h"
#include "sweep/Workers.h"

#include <algorithm>
#include <atomic>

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
  void confirm() {
    Line.show("confirming the findings");
    confirmFindings(Executor, Halted, Results);
  }

  void tryRange(size_t Begin, size_t End) {
    if (auto Why = whyNotFork(Options, Executor.Clean, End - Begin))
      for (size_t Index = Begin; Index < End; ++Index)
        Results.Points[Index].Rerun = *Why;
    else if (Begin < End && Halted == Stop::None)
      fork(Begin, End);
    rerun(Begin, End);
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

  void runPass(size_t Worker, const Pass &Planned) {
    if (Planned.Points.empty() || Halted != Stop::None)
      return;
    ForkEngine Engine(Options, Executor, Base, Results.Points,
                      [&](size_t Index, const std::vector<Trial> &Trials) {
                        record(Index, Trials);
                      });
    if (Stop Stopped = Engine.run(Worker, Planned.Points, Planned.Prefix);
        endsAllWork(Stopped))
      Halted = Stopped;
    if (Engine.couldNotShare())
      CanShare = false;
  }

  void fork(size_t Begin, size_t End) {
    size_t Workers = Executor.Pool.size();
    std::vector<Pass> Separate;
    for (Pass &Each : planPasses(Results.Points, Begin, End)) {
      // Many small passes keep the workers equally busy as they are.
      if (4 * Workers * Each.Points.size() <= End - Begin) {
        Separate.push_back(std::move(Each));
        continue;
      }
      if (Workers > 1 && CanShare &&
          shouldSharePass(Executor.Clean, Each.Points.size()))
        runPass(RunnerPool::Together, Each);
      // After a shared pass, that leaves none unless it had to be given up.
      for (Pass &Part : splitPass(Results.Points, Each, Workers))
        Separate.push_back(std::move(Part));
    }
    std::atomic<size_t> Next = 0;
    onAllWorkers(Workers, Halted, [&](size_t Worker) {
      for (size_t Index; (Index = Next++) < Separate.size();)
        runPass(Worker, Separate[Index]);
    });
  }

  void rerun(size_t Begin, size_t End) {
    std::atomic<size_t> Next = Begin;
    onAllWorkers(Executor.Pool.size(), Halted, [&](size_t Worker) {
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

  const SweepOptions &Options;
  TrialExecutor &Executor;
  /// What the trials' configurations are made from.
  protocol::RunConfig Base = Executor.Clean.Config;
  std::atomic<Stop> Halted = Stop::None;
  /// Until a shared pass has had to be given up.
  bool CanShare = true;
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
