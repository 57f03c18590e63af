#include "sweep/Confirming.h"

#include "sweep/Workers.h"

namespace ot {
namespace {

class Confirmer {
public:
  Confirmer(TrialExecutor &Executor, std::atomic<Stop> &Halted,
            ResultTable &Results)
      : Executor(Executor), Halted(Halted), Results(Results) {}

  void run() {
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

private:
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
    if (Unproven.size() < 2 || Executor.Options.Timeout)
      return;
    std::mutex Mutex;
    onAllWorkers(Executor.Pool.size(), Halted, [&](size_t Worker) {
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

  TrialExecutor &Executor;
  std::atomic<Stop> &Halted;
  ResultTable &Results;
};

} // namespace

void confirmFindings(TrialExecutor &Executor, std::atomic<Stop> &Halted,
                     ResultTable &Results) {
  Confirmer(Executor, Halted, Results).run();
}

} // namespace ot
