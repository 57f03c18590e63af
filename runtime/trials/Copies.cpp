#include "trials/Copies.h"

#include "channel/Channel.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "platform/Signals.h"
#include "platform/Snapshots.h"
#include "platform/Threads.h"
#include "stack/OperatorNew.h"
#include "support/Errno.h"
#include "support/System.h"
#include "trials/Start.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace __ot {

using namespace protocol;

static ForkPoint *queueEnd() {
  return channel().ForkQueue +
         std::min<uint64_t>(channel().Forking.QueueSize, MaxForkPoints);
}

static ForkPoint *findPoint(ForkPoint *From, const Point &Wanted) {
  return std::partition_point(From, queueEnd(), [&](const ForkPoint &Each) {
    return Each.Where < Wanted;
  });
}

ForkPoint *findForkPoint(uint64_t Context) {
  ForkPoint *Found = findPoint(channel().ForkQueue, {processKey(), Context, 0});
  return Found != queueEnd() && Found->Where.Process == processKey() &&
                 Found->Where.Context == Context
             ? Found
             : nullptr;
}

static bool captureOutput(int Stream, const char *Bytes, size_t Size) {
  static size_t Total;
  if ((Total += Size) > MaxCopyOutput)
    return false;
  for (size_t Piece; Size; Bytes += Piece, Size -= Piece) {
    Piece = std::min(Size, MaxText);
    if (!appendRecord(OutputFacts{static_cast<uint64_t>(Stream)},
                      {nullptr, 0, Bytes, Piece}))
      return false;
  }
  return true;
}

static ForkReply awaitReply(ForkExchange &Shared) {
  Shared.Reply = ForkReply::Pending;
  if (!notifyTool(channel().NotifyPath))
    return ForkReply::StopForking;
  awaitChange(&Shared.Reply, static_cast<uint32_t>(ForkReply::Pending));
  return Shared.Reply;
}

/// Returns true in a copy.
static bool makeCopies(ForkPoint &Entry, const ClockPause &Pause,
                       int Original) {
  ForkExchange &Shared = channel().Forking;
  Shared.Index = &Entry - channel().ForkQueue;
  do {
    Shared.UsedBefore = channel().Used;
    Shared.Stopped = Obstacle::None;
    Pause.rewind();
    Shared.IsCopyRunning = true;
    int Copy = copyProcess();
    if (Copy == 0) {
      reclaimFatalSignals();
      confineCopy(
          {Original, Shared.StreamFiles, captureOutput, &Shared.Stopped});
      return true;
    }
    if (Copy > 0) {
      Shared.CopyPid = Copy;
      Shared.Status = awaitCopy(Copy, Shared.CopyPid);
    }
    Shared.IsCopyRunning = false;
    if (Copy < 0) {
      Entry.Refused = Obstacle::Unsupported;
      return false;
    }
  } while (awaitReply(Shared) == ForkReply::Again);
  if (Shared.Reply == ForkReply::Finish)
    _Exit(0);
  return false;
}

/// Returns true in a snapshot, which by then has a worker's channel.
static bool handOver(const ForkPoint &Entry) {
  ForkExchange &Shared = channel().Forking;
  Handover &Snapshot = channel().Snapshot;
  Shared.Index = &Entry - channel().ForkQueue;
  if (awaitReply(Shared) != ForkReply::GoOn)
    return false;
  Snapshot.Reply = ForkReply::Pending;
  int Child = snapshotProcess();
  if (Child == 0) {
    bool HasChannel = mapFileOver(Snapshot.Channel, &channel(),
                                  HeaderSize + sizeof channel().Records);
    bool IsDetached = HasChannel && detachSnapshot(Shared.StreamFiles);
    Snapshot.Reply = IsDetached ? ForkReply::GoOn : ForkReply::StopForking;
    wakeWaiter(&Snapshot.Reply);
    if (!HasChannel)
      _Exit(0);
    Shared.SnapshotPid = processId();
    Shared.Reply = IsDetached ? ForkReply::GoOn : ForkReply::StopForking;
    return true;
  }
  if (Child < 0)
    Snapshot.Reply = ForkReply::StopForking;
  awaitChange(&Snapshot.Reply, static_cast<uint32_t>(ForkReply::Pending));
  Shared.Reply = Snapshot.Reply.load();
  return false;
}

const ForkPoint *tryOnCopies(ForkPoint &First) {
  uint64_t Occurrence = __atomic_add_fetch(&First.Seen, 1, __ATOMIC_RELAXED);
  // Racing threads may skip a point, which is then run afresh.
  ForkPoint *Next = &First + First.Passed;
  while (Next < queueEnd() &&
         Next->Where <
             Point{First.Where.Process, First.Where.Context, Occurrence})
    ++Next;
  ForkExchange &Shared = channel().Forking;
  if (OT_LIKELY(Next >= queueEnd() || Next->Where.Occurrence != Occurrence ||
                Next->Where.Context != First.Where.Context ||
                Shared.Reply == ForkReply::StopForking))
    return nullptr;
  First.Passed = Next - &First;

  ErrnoSaver SavedErrno;
  ForkPoint *End = findPoint(
      Next, {Next->Where.Process, Next->Where.Context, Occurrence + 1});
  if (Obstacle Found = obstacleToCopying(&channel()); Found != Obstacle::None) {
    for (; Next != End; ++Next)
      Next->Refused = Found;
    return nullptr;
  }
  // The program's handlers must not run while it waits in the allocator.
  SignalBlocker Blocker;
  // Once, rather than in each copy.
  visitModules([](Module &Each) {
    announceModule(Each);
    findOperatorsNew(Each);
  });
  threadStorage(threadDescriptor());
  const ClockPause Pause;
  int Original = processId();
  bool IsSnapshot = Shared.IsShared && handOver(*Next);
  if (IsSnapshot || !Shared.IsShared)
    for (; Next != End && Shared.Reply != ForkReply::StopForking; ++Next)
      if (makeCopies(*Next, Pause, Original))
        return Next;
  if (IsSnapshot) {
    notifyTool(channel().NotifyPath);
    _Exit(0);
  }
  Pause.rewind();
  return nullptr;
}

} // namespace __ot
