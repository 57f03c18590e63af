#include "trials/Points.h"

#include "channel/Channel.h"
#include "core/Failure.h"
#include "overthrow/hash.h"
#include "trials/Copies.h"
#include "trials/Counters.h"
#include "trials/Scopes.h"
#include "trials/TestCalls.h"

#include <algorithm>

/// `overthrow replay --debugger` stops in the function, and then goes up to the
/// frame at this address.
extern "C" {
OT_EXPORT volatile uintptr_t __ot_failing_frame;
}
extern "C" OT_NOINLINE OT_EXPORT void __ot_failing_call() {
  __asm__ volatile("");
}

namespace __ot {

using namespace protocol;

/// How often the context of each scheduled point has been met.
static std::atomic<uint64_t> Occurrences[FailureSchedule::Capacity];
static std::atomic<bool> HasFailed, HasStopped;
/// The manner of the schedule's last failure, once that has happened.
constexpr unsigned NotYet = ~0U;
static std::atomic<unsigned> LastManner{NotYet};

static ForkPoint *firstForkPoint(Context &Origin, uint64_t Test,
                                 uint64_t Name) {
  if (uint64_t Counting = processKey() ^ Test;
      Origin.CountedIn.load(std::memory_order_acquire) != Counting) {
    Origin.Counter = findForkPoint(Name);
    Origin.CountedIn = Counting;
  }
  return static_cast<ForkPoint *>(Origin.Counter.load());
}

enum class Action { Pass, Fail, FailLast };

static Action followSchedule(const FailureSchedule &Schedule, uint64_t Name) {
  Action Next = Action::Pass;
  uint32_t Length = std::min(Schedule.Length, FailureSchedule::Capacity);
  for (uint32_t I = 0; I < Length; ++I)
    if (const Point &Each = Schedule.Points[I];
        Name == Each.Context && processKey() == Each.Process &&
        ++Occurrences[I] == Each.Occurrence)
      Next = I + 1 == Length ? Action::FailLast : Action::Fail;
  return Next;
}

static Action visitPoint(const Call &Info, Context &Origin) {
  const RunConfig &Config = runConfig();
  uint64_t Test = CurrentTest.load(std::memory_order_relaxed);
  uint64_t Name = Test ? mixHash(Origin.Hash, Test) : Origin.Hash;
  if (Config.Kind == Mode::Trial)
    return followSchedule(Config.Schedule, Name);
  if (Config.Kind == Mode::Clean && !Origin.IsSpared)
    countOccurrence(Info, Origin, Test, Name);
  ForkPoint *First =
      Config.Kind == Mode::Fork ? firstForkPoint(Origin, Test, Name) : nullptr;
  return First && tryOnCopies(*First) ? Action::FailLast : Action::Pass;
}

bool pointFails(const Call &Info, Context &Origin) {
  if (Process.Activation == Region::Left || HasStopped)
    return false;
  unsigned Manner = mannerOf(static_cast<uint64_t>(Info.Id));
  if (LastManner != NotYet) {
    // Later calls fail in the same manner, but no program outlasts endless
    // EINTR.
    if (Origin.IsSpared || Manner != LastManner ||
        Manner == Failure::Interrupted)
      return false;
    if (channel().LaterCalls < MaxLaterCalls)
      ++channel().LaterCalls;
    return runConfig().Persistent;
  }
  Action Next = visitPoint(Info, Origin);
  if (Next == Action::Pass)
    return false;
  if (!HasFailed.exchange(true))
    followToTest(Info);
  if (Next == Action::FailLast)
    LastManner = Manner;
  recordCurrentTest();
  __ot_failing_frame = Info.Caller.Pc;
  __ot_failing_call();
  return true;
}

bool hasFailedCall() { return HasFailed; }
void stopFailing() { HasStopped = true; }

bool trialRunsOn() {
  const ChannelLayout &Shared = channel();
  if (Shared.Config.Kind != Mode::Fork)
    return Shared.Config.RunsOn;
  return !Shared.Config.Persistent &&
         Shared.ForkQueue[Shared.Forking.Index % MaxForkPoints].RunsOn;
}

} // namespace __ot
