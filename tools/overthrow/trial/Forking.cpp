#include "trial/Forking.h"

#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/Status.h"
#include "trial/Probes.h"
#include "trial/Runner.h"

#include <algorithm>

namespace ot {

using namespace protocol;

const char *describeObstacle(Obstacle Why) {
  switch (Why) {
  case Obstacle::NotFirstProcess:
    return "they are in a child of the command";
  case Obstacle::Threads:
    return "other threads were at work or needed";
  case Obstacle::Children:
    return "children were alive";
  case Obstacle::Timer:
    return "a timer or a signal was pending";
  case Obstacle::SharedMemory:
    return "the program had shared memory";
  case Obstacle::Writes:
    return "the copy was about to make a change that only a fresh process may";
  case Obstacle::ReadsShared:
    return "the copy was about to read from a pipe or socket";
  case Obstacle::MuchOutput:
    return "the copy had too much output";
  case Obstacle::OtherCall:
    return "the copy was about to wait or to act outside itself";
  case Obstacle::Killed:
    return "the copy had to be stopped";
  case Obstacle::Unsupported:
    return "no confined copy could be made";
  case Obstacle::None:
    break;
  }
  return "the forking run did not reach them";
}

/// What the original had written, followed by what the copy wrote.
static Observation copyAsRun(const JobResult &SoFar, const RunConfig &Config,
                             Log Facts, int Status) {
  Observation Run{SoFar, Config, std::move(Facts)};
  Run.Ended.Status = Status;
  for (const auto &[Stream, Bytes] : Run.Facts.Written)
    (Stream ? Run.Err : Run.Out).append(Bytes);
  return Run;
}

Observation Runner::runForking(RunConfig Config, Job Work, ForkQueue &Queue) {

  Config.Kind = Mode::Fork;
  Config.Persistent = Queue.StartsPersistent;
  prepare(Config, Work);
  Shared.setForkQueue(Queue.Points, Queue.Sequels);
  ForkExchange &Exchange = Shared.header().Forking;
  listen(Work);

  Work.BeforeKilling = nullptr;
  Work.OnStreams = [&](int Out, int Err) {
    Exchange.StreamFiles[0] = identityOf(Out);
    Exchange.StreamFiles[1] = identityOf(Err);
  };
  bool HasSpun = false;
  Work.StopPart = [&](Stop Reason) {
    ProcessId Copy = Exchange.CopyPid;
    std::vector<ProcessId> All = reaper().processes();
    if (Reason == Stop::Spinning && std::count(All.begin(), All.end(), Copy) &&
        !std::exchange(HasSpun, true))
      probeThreads({Copy}, Reason, Shared);
    // A copy may end by itself while it is probed.
    return (Copy > 0 && reaper().control(Reaper::Kill, Copy)) || HasSpun;
  };
  Work.IsOverdue = Queue.IsOverdue;
  Work.IsTarget = [](ProcessId) { return true; };

  Work.OnNotify = [&](const ResultSoFar &Latest) {
    if (Rules && Rules->answer(Shared))
      return;
    const JobResult &SoFar = Latest();
    size_t Index = Exchange.Index;
    ForkReply Reply = ForkReply::StopForking;
    if (Index < Queue.Points.size() && SoFar.Stopped == Stop::None) {
      RunConfig Tried = Config;
      Tried.Kind = Mode::Trial;
      FailureSchedule &Chain = Tried.Schedule;
      const FailureSchedule &Sequel = Queue.Sequels[Queue.Points[Index].Sequel];
      Chain.Points[Chain.Length++] = Queue.Points[Index].Where;
      for (uint32_t I = 0; I < Sequel.Length; ++I)
        Chain.Points[Chain.Length++] = Sequel.Points[I];
      Tried.RunsOn = !Tried.Persistent && Queue.Points[Index].RunsOn;
      int Status = Exchange.Status;
      // These come from the supervisor and from the confinement, not the
      // program.
      std::string Signal = signalName(signalOf(Status));
      bool Killed = Signal == "SIGKILL" || Signal == "SIGSYS";
      Observation Run = copyAsRun(SoFar, Tried, Shared.read(), Status);
      Run.Outside = Guard->collect();
      if (HasSpun && Signal == "SIGKILL") {
        Run.Stopped = Stop::Spinning;
        Killed = false;
      }
      Reply =
          Queue.OnCopy(Index, Run,
                       Run.Outside.Refused != Refusal::None ? Obstacle::Writes
                       : Killed || Run.Facts.Damaged        ? Obstacle::Killed
                                                     : Exchange.Stopped.load());
    }
    HasSpun = false;
    Guard->undoCopy();
    Config.Persistent = Reply == ForkReply::Again || Queue.StartsPersistent;
    Shared.answer(Reply, Config.Persistent);
  };
  JobResult Result = Processes.run(std::move(Work));
  Shared.readForkQueue(Queue.Points);
  return {std::move(Result), Config, Shared.read()};
}

} // namespace ot
