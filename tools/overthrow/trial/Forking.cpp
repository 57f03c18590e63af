#include "trial/Forking.h"

#include "trial/CopyReceiver.h"
#include "trial/SharedPass.h"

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
  case Obstacle::NeedsOwnPass:
  case Obstacle::None:
    break;
  }
  return "the forking run did not reach them";
}

Stop Runner::runForking(RunConfig Config, Job Work, ForkQueue &Queue,
                        const std::vector<Runner *> &Helpers) {
  Config.Kind = Mode::Fork;
  Config.Persistent = Queue.StartsPersistent;
  prepare(Config, Work);
  Shared.setForkQueue(Queue.Points, Queue.Sequels);
  ForkExchange &Exchange = Shared.header().Forking;
  listen(Work);
  Work.BeforeKilling = nullptr;
  Work.IsTarget = [](ProcessId) { return true; };
  Work.OnStreams = [&](int Out, int Err) {
    Exchange.StreamFiles[0] = identityOf(Out);
    Exchange.StreamFiles[1] = identityOf(Err);
  };
  Stop Stopped =
      Helpers.empty()
          ? receiveCopies(Config, std::move(Work), Queue)
          : SharedPass(*this, Helpers, Config, Queue).run(std::move(Work));
  Shared.readForkQueue(Queue.Points);
  return Stopped;
}

Stop Runner::receiveCopies(const RunConfig &Config, Job Work,
                           const ForkQueue &Queue) {
  CopyReceiver Copies(Shared, reaper(), Config, Queue, Queue.Handlers[0]);
  Work.StopPart = [&](Stop Reason, ProcessId) { return Copies.stop(Reason); };
  Work.IsOverdue = Queue.Handlers[0].IsOverdue;
  Work.OnNotify = [&](const ResultSoFar &Latest) {
    if (Rules && Rules->answer(Shared))
      return;
    const JobResult &SoFar = Latest();
    ForkReply Reply = Copies.receive(SoFar, Guard->collect());
    Guard->undoCopy();
    Copies.answer(Reply);
  };
  return Processes.run(std::move(Work)).Stopped;
}

} // namespace ot
