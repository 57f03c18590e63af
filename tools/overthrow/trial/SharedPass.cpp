#include "trial/SharedPass.h"

#include "supervisor/HangDetector.h"

#include <future>

namespace ot {

using namespace protocol;

SharedPass::SharedPass(Runner &Leader, const std::vector<Runner *> &Helpers,
                       const RunConfig &Config, ForkQueue &Queue)
    : Leader(Leader), Helpers(Helpers), Queue(Queue) {
  for (size_t Worker = 0; Worker < Helpers.size(); ++Worker)
    Receivers.emplace_back(Helpers[Worker]->Shared, Leader.reaper(), Config,
                           Queue, Queue.Handlers[Worker]);
}

Stop SharedPass::run(Job Work) {
  Leader.Shared.header().Forking.TakesSnapshots = true;
  Limits = Work.Limits;
  Work.IsBeingServed = [&] { return Unfinished > 0; };
  Work.StopPart = [&](Stop Reason, ProcessId Culprit) {
    return stopCopies(Reason, Culprit);
  };
  Work.OnNotify = [&](const ResultSoFar &Latest) {
    if (!Leader.Rules || !Leader.Rules->answer(Leader.Shared))
      onOriginal(Latest());
  };
  std::vector<std::future<void>> Threads;
  Stop Stopped = Stop::None;
  try {
    for (size_t Worker = 0; Worker < Helpers.size(); ++Worker)
      Threads.push_back(
          std::async(std::launch::async, [this, Worker] { serve(Worker); }));
    Stopped = Leader.Processes.run(std::move(Work)).Stopped;
  } catch (...) {
    stopJudging();
    throw;
  }
  stopJudging();
  for (std::future<void> &Each : Threads)
    Each.get();
  Queue.CouldNotShare = IsGivenUp;
  return Stopped;
}

void SharedPass::stopJudging() {
  std::lock_guard Guard(Mutex);
  IsOver = true;
  Changed.notify_all();
}

void SharedPass::end() {
  stopJudging();
  Leader.reaper().kill();
}

void SharedPass::giveUp() {
  IsGivenUp = true;
  end();
}

bool SharedPass::stopCopies(Stop Reason, ProcessId Culprit) {
  bool Any = false;
  for (CopyReceiver &Each : Receivers)
    Any |= isForMemory(Reason) && Each.kill(Culprit);
  // The supervisor now stops the whole pass.
  if (!Any)
    stopJudging();
  return Any;
}

void SharedPass::onOriginal(const JobResult &SoFar) {
  HandoverStep Step = Leader.Shared.layout()->Snapshot.Step;
  if (Step == HandoverStep::Failed)
    return giveUp();
  ProcessId Pid = Leader.Shared.header().Forking.OriginalPid;
  Offer Next{SoFar, Leader.Guard->collect(), Pid, executableOf(Pid)};
  std::lock_guard Guard(Mutex);
  if (Step == HandoverStep::WantsWorker && !IsOver && !HasStoppedForking) {
    Unfinished += !Offered;
    Offered = std::move(Next);
    return Changed.notify_one();
  }
  IsOriginalWaiting = Unfinished > 0;
  if (!IsOriginalWaiting)
    Leader.Shared.reply(ForkReply::StopForking);
}

std::optional<SharedPass::Offer> SharedPass::take() {
  std::unique_lock Guard(Mutex);
  Changed.wait(Guard, [&] { return IsOver || Offered; });
  return IsOver ? std::nullopt : std::exchange(Offered, std::nullopt);
}

void SharedPass::serve(size_t Worker) try {
  while (std::optional<Offer> Before = take()) {
    serveSnapshot(Worker, *Before);
    std::lock_guard Guard(Mutex);
    if (--Unfinished == 0 && IsOriginalWaiting && !IsOver)
      Leader.Shared.reply(ForkReply::StopForking);
  }
} catch (...) {
  end();
  throw;
}

void SharedPass::serveSnapshot(size_t Worker, const Offer &Before) {
  Runner &Helper = *Helpers[Worker];
  const ForkExchange &Exchange = Helper.Shared.header().Forking;
  CopyReceiver &Copies = Receivers[Worker];
  Helper.Shared.takeOver(Leader.Shared, Helper.channelPath(),
                         Helper.readyNotifier());
  Copies.restartClock();
  while (awaitSnapshot(Worker)) {
    if (Exchange.IsSnapshotDone)
      return;
    if (Leader.Rules && Leader.Rules->answer(Helper.Shared))
      continue;
    if (Exchange.Stopped == Obstacle::NeedsOwnPass)
      return giveUp();
    // An original that misses some point ends too soon for its copies.
    if (executableOf(Before.Pid) != Before.Executable) {
      end();
      break;
    }
    ForkReply Reply = Copies.receive(Before.Result, Before.Outside);
    if (Reply == ForkReply::Finish)
      return end();
    if (Reply == ForkReply::StopForking)
      HasStoppedForking = true;
    Copies.answer(Reply);
  }
  if (size_t Index = Exchange.Index; !IsGivenUp && Index < Queue.Points.size())
    Queue.Handlers[Worker].OnCopy(Index, {}, Obstacle::Killed);
}

/// Stops a copy that is stuck meanwhile. Returns false once the pass is over.
bool SharedPass::awaitSnapshot(size_t Worker) {
  Runner &Helper = *Helpers[Worker];
  int Pipe = Helper.Notifier.descriptor();
  HangDetector Hangs(Limits);
  Hangs.startPart();
  for (ProcessId Snapshot = 0; !IsOver;) {
    if (char Byte; awaitReadable({Pipe}, Hangs.interval())[0])
      return readAll(Pipe, &Byte, 1) && !IsOver;
    if (!Hangs.isDue())
      continue;
    // Until it has started, the whole pass stands for it.
    if (ProcessId Now = Helper.Shared.header().Forking.SnapshotPid;
        std::exchange(Snapshot, Now) != Now)
      Hangs.startPart();
    Stop Reason = Hangs.check(Leader.reaper().sample(Snapshot));
    if (Reason != Stop::Spinning &&
        Queue.Handlers[Worker].IsOverdue(Hangs.cpuSeconds()))
      Receivers[Worker].stop(Stop::Spinning);
    else if (Reason != Stop::None && !Receivers[Worker].stop(Reason))
      giveUp();
  }
  return false;
}

} // namespace ot
