#include "trial/SharedPass.h"

#include "supervisor/HangDetector.h"

#include <cmath>
#include <future>

namespace ot {

using protocol::ForkReply;

SharedPass::SharedPass(Runner &Leader, const std::vector<Runner *> &Helpers,
                       const protocol::RunConfig &Config, ForkQueue &Queue)
    : Leader(Leader), Helpers(Helpers), Queue(Queue) {
  for (size_t Worker = 0; Worker < Helpers.size(); ++Worker)
    Receivers.emplace_back(Helpers[Worker]->Shared, Leader.reaper(), Config,
                           Queue, Queue.Handlers[Worker]);
}

Stop SharedPass::run(Job Work) {
  Leader.Shared.header().Forking.IsShared = true;
  Limits = Work.Limits;
  // The snapshots may outlive the original.
  Work.Command.LingerSeconds = INFINITY;
  Work.IsBeingServed = [&] { return Unfinished > 0; };
  Work.StopPart = [&](Stop Reason) { return stopCopies(Reason); };
  Work.OnNotify = [&](const ResultSoFar &Latest) {
    if (!Leader.Rules || !Leader.Rules->answer(Leader.Shared))
      offer(Latest());
  };
  std::vector<std::future<void>> Threads;
  Stop Stopped = Stop::None;
  try {
    for (size_t Worker = 0; Worker < Helpers.size(); ++Worker)
      Threads.push_back(
          std::async(std::launch::async, [this, Worker] { serve(Worker); }));
    Stopped = Leader.Processes.run(std::move(Work)).Stopped;
  } catch (...) {
    end();
    throw;
  }
  end();
  for (std::future<void> &Each : Threads)
    Each.get();
  Queue.CouldNotShare = HasLostSnapshot || Leader.Shared.hasSnapshotFailed();
  return Stopped;
}

void SharedPass::end() {
  std::lock_guard Guard(Mutex);
  IsOver = true;
  Changed.notify_all();
}

/// Which copy has taken the memory is not known, and all can be rerun.
bool SharedPass::stopCopies(Stop Reason) {
  bool Any = false;
  for (CopyReceiver &Each : Receivers)
    Any |= isForMemory(Reason) && Each.kill();
  if (!Any)
    end();
  return Any;
}

void SharedPass::offer(const JobResult &SoFar) {
  if (IsOver || HasStoppedForking)
    return Leader.Shared.reply(ForkReply::StopForking);
  Prefix Before{SoFar, Leader.Guard->collect()};
  // That was an earlier copy's, as the original lives.
  Before.Outside.Refused = Refusal::None;
  std::lock_guard Guard(Mutex);
  Unfinished += !Offered;
  Offered = std::move(Before);
  Changed.notify_one();
}

std::optional<SharedPass::Prefix> SharedPass::take() {
  std::unique_lock Guard(Mutex);
  Changed.wait(Guard, [&] { return IsOver || Offered; });
  return IsOver ? std::nullopt : std::exchange(Offered, std::nullopt);
}

void SharedPass::serve(size_t Worker) {
  auto EndPass = [&] {
    end();
    Leader.reaper().kill();
  };
  try {
    while (std::optional<Prefix> Before = take()) {
      if (!serveSnapshot(Worker, *Before))
        EndPass();
      --Unfinished;
    }
  } catch (...) {
    EndPass();
    throw;
  }
}

bool SharedPass::serveSnapshot(size_t Worker, const Prefix &Before) {
  Runner &Helper = *Helpers[Worker];
  CopyReceiver &Copies = Receivers[Worker];
  Helper.Shared.takeOver(Leader.Shared, Helper.channelPath(),
                         Helper.readyNotifier());
  Copies.restartClock();
  while (awaitSnapshot(Worker)) {
    if (Leader.Rules && Leader.Rules->answer(Helper.Shared))
      continue;
    if (Helper.Shared.header().Forking.Reply != ForkReply::Pending)
      return true;
    ForkReply Reply = Copies.receive(Before.Result, [&](bool WasKilled) {
      Effects Outside = Before.Outside;
      if (WasKilled)
        Outside.Refused = Leader.Guard->collect().Refused;
      return Outside;
    });
    if (Reply == ForkReply::Finish)
      return false;
    if (Reply == ForkReply::StopForking)
      HasStoppedForking = true;
    Copies.answer(Reply);
  }
  // Whoever has ended the pass sees to its processes.
  return IsOver;
}

/// Stops a copy that is stuck meanwhile. Returns false if no word will come.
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
        Queue.Handlers[Worker].IsOverdue(Hangs.cpuSeconds())) {
      Receivers[Worker].stop(Stop::Spinning);
    } else if (Reason != Stop::None && !Receivers[Worker].stop(Reason)) {
      HasLostSnapshot = true;
      return false;
    }
  }
  return false;
}

} // namespace ot
