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
static bool makeCopies(ForkPoint &Entry, const ClockPause &Pause) {
  ForkExchange &Shared = channel().Forking;
  do {
    Shared.UsedBefore = channel().Used;
    Shared.Stopped = Obstacle::None;
    Pause.rewind();
    Shared.IsCopyRunning = true;
    int Copy = copyProcess();
    if (Copy == 0) {
      reclaimFatalSignals();
      confineCopy({Shared.OriginalPid, Shared.StreamFiles, captureOutput,
                   &Shared.Stopped});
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

static ForkReply announceStep(HandoverStep Step) {
  channel().Snapshot.Step = Step;
  return awaitReply(channel().Forking);
}

/// Returns only in a copy.
static void actAsSnapshot(ForkPoint &Entry, const ClockPause &Pause) {
  ForkExchange &Shared = channel().Forking;
  Handover &Snapshot = channel().Snapshot;
  bool IsDetached = mapFileOver(Snapshot.Channel, &channel(),
                                HeaderSize + sizeof channel().Records) &&
                    detachSnapshot(Shared.StreamFiles);
  Snapshot.Step = IsDetached ? HandoverStep::Detached : HandoverStep::Failed;
  wakeWaiter(&Snapshot.Step);
  if (IsDetached) {
    Shared.SnapshotPid = processId();
    if (makeCopies(Entry, Pause))
      return;
    Shared.IsSnapshotDone = true;
    notifyTool(channel().NotifyPath);
  }
  _Exit(0);
}

/// Like makeCopies, but the original waits only until a worker is free.
static bool handOver(ForkPoint &Entry, const ClockPause &Pause) {
  if (announceStep(HandoverStep::WantsWorker) != ForkReply::GoOn)
    return false;
  std::atomic<HandoverStep> &Step = channel().Snapshot.Step;
  int Snapshot = snapshotProcess();
  if (Snapshot == 0) {
    actAsSnapshot(Entry, Pause);
    return true;
  }
  if (Snapshot > 0)
    awaitChange(&Step, static_cast<uint32_t>(HandoverStep::WantsWorker));
  if (Step != HandoverStep::Detached)
    announceStep(HandoverStep::Failed);
  return false;
}

/// The copies go by the original's id, so it has to outlive them.
static void passEntries(size_t Count) {
  if (!channel().Forking.TakesSnapshots ||
      (channel().Snapshot.Passed += Count) != channel().Forking.QueueSize)
    return;
  SignalBlocker Blocker;
  announceStep(HandoverStep::PassedAll);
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
  size_t Count = End - Next;
  if (Obstacle Found = obstacleToCopying(&channel()); Found != Obstacle::None) {
    for (; Next != End; ++Next)
      Next->Refused = Found;
    passEntries(Count);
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
  Shared.OriginalPid = processId();
  for (; Next != End && Shared.Reply != ForkReply::StopForking; ++Next) {
    Shared.Index = Next - channel().ForkQueue;
    if (Shared.TakesSnapshots ? handOver(*Next, Pause)
                              : makeCopies(*Next, Pause))
      return Next;
  }
  passEntries(Count);
  Pause.rewind();
  return nullptr;
}

} // namespace __ot
