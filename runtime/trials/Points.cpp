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

/// What a copy is to fail after the point at which it was made.
static const FailureSchedule *Sequel;
/// How many points of the schedule have failed, and how often the next one's
/// context has been met since.
static std::atomic<uint32_t> Progress;
static std::atomic<uint64_t> Occurrences;
static uint64_t FailedProcess;
static std::atomic<bool> HasLeftCall;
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

static Action visitPoint(const Call &Info, Context &Origin, uint64_t Test,
                         uint64_t Name) {
  const RunConfig &Config = runConfig();
  const FailureSchedule &Schedule = Sequel ? *Sequel : Config.Schedule;
  uint32_t Done = Progress;
  if (Done < std::min(Schedule.Length, FailureSchedule::Capacity)) {
    const Point &Next = Schedule.Points[Done];
    if (Name != Next.Context || processKey() != Next.Process ||
        ++Occurrences != Next.Occurrence)
      return Action::Pass;
    Occurrences = 0;
    return ++Progress == Schedule.Length &&
                   (Sequel || Config.Kind == Mode::Trial)
               ? Action::FailLast
               : Action::Fail;
  }
  if (Config.Kind == Mode::Clean && !Origin.IsSpared)
    countOccurrence(Info, Origin, Test, Name);
  ForkPoint *First =
      Config.Kind == Mode::Fork ? firstForkPoint(Origin, Test, Name) : nullptr;
  const ForkPoint *Tried = First ? tryOnCopies(*First) : nullptr;
  if (!Tried)
    return Action::Pass;
  if (!Tried->Sequel)
    return Action::FailLast;
  Sequel = &channel().Sequels[Tried->Sequel % MaxSequels];
  Progress = 0;
  return Action::Fail;
}

bool pointFails(const Call &Info, Context &Origin) {
  if (Process.Activation == Region::Left || HasStopped)
    return false;
  unsigned Manner = mannerOf(static_cast<uint64_t>(Info.Id));
  uint64_t Test = CurrentTest.load(std::memory_order_relaxed);
  uint64_t Name = Test ? mixHash(Origin.Hash, Test) : Origin.Hash;
  if (LastManner != NotYet) {
    if (OT_UNLIKELY(Origin.IsNew) && !Origin.IsSpared && !HasLeftCall &&
        !runConfig().Persistent && processKey() == FailedProcess)
      countOccurrence(Info, Origin, Test, Name);
    // Later calls fail in the same manner, but no program outlasts endless
    // EINTR.
    if (Origin.IsSpared || Manner != LastManner ||
        Manner == Failure::Interrupted)
      return false;
    if (channel().LaterCalls < MaxLaterCalls)
      ++channel().LaterCalls;
    return runConfig().Persistent;
  }
  Action Next = visitPoint(Info, Origin, Test, Name);
  if (Next == Action::Pass)
    return false;
  if (!HasFailed.exchange(true))
    followToTest(Info);
  FailedProcess = processKey();
  if (Next == Action::FailLast)
    LastManner = Manner;
  recordCurrentTest();
  __ot_failing_frame = Info.Caller.Pc;
  __ot_failing_call();
  return true;
}

bool hasFailedCall() { return HasFailed; }
void stopExploring() { HasLeftCall = true; }
void stopFailing() { HasStopped = true; }

bool trialRunsOn() {
  const ChannelLayout &Shared = channel();
  if (Shared.Config.Kind != Mode::Fork)
    return Shared.Config.RunsOn;
  return !Shared.Config.Persistent &&
         Shared.ForkQueue[Shared.Forking.Index % MaxForkPoints].RunsOn;
}

} // namespace __ot
