#include "trials/Points.h"

#include "channel/Channel.h"
#include "core/Failure.h"
#include "overthrow/hash.h"
#include "stack/Places.h"
#include "trials/Copies.h"
#include "trials/Scopes.h"

#include <cstring>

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

static std::atomic<uint64_t> TargetOccurrences;
static std::atomic<bool> TargetPassed;
static std::atomic<unsigned> TargetManner;

bool isSweptCall(const char *Name, bool IsAmongAll) {
  if (IsAmongAll && runConfig().AllCalls)
    return true;
  size_t Length = strlen(Name);
  for (const char *At = runConfig().Named; (At = strstr(At, Name)); ++At)
    if (At[-1] == ',' && At[Length] == ',')
      return true;
  return false;
}

/// Each process and each test counts for itself. Threads that race here make a
/// record each, and the tool adds them up.
static void *counterOf(Context &Origin, uint64_t Test, uint64_t Name) {
  uint64_t Counting = processKey() ^ Test;
  if (OT_LIKELY(Origin.CountedIn.load(std::memory_order_acquire) == Counting))
    return Origin.Counter;
  void *Counter = nullptr;
  if (runConfig().Kind == Mode::Fork)
    Counter = findForkPoint(Name);
  else if (ContextFacts *Facts = appendRecord(
               ContextFacts{Name, static_cast<uint64_t>(Origin.Call),
                            Origin.InRegion, Test != 0, !isSingleThreaded(), 0},
               placeOf(Origin)))
    Counter = &Facts->Occurrences;
  Origin.Counter = Counter;
  Origin.CountedIn = Counting;
  return Counter;
}

static bool isTarget(Context &Origin) {
  const RunConfig &Config = runConfig();
  uint64_t Test = CurrentTest.load(std::memory_order_relaxed);
  uint64_t Name = Test ? mixHash(Origin.Hash, Test) : Origin.Hash;
  if (Config.Kind == Mode::Trial)
    return Name == Config.Schedule.first().Context &&
           processKey() == Config.Schedule.first().Process &&
           ++TargetOccurrences == Config.Schedule.first().Occurrence;
  void *Counter = counterOf(Origin, Test, Name);
  if (Counter && Config.Kind == Mode::Fork)
    return tryOnCopies(*static_cast<ForkPoint *>(Counter));
  if (Counter)
    __atomic_fetch_add(static_cast<uint64_t *>(Counter), 1, __ATOMIC_RELAXED);
  return false;
}

bool pointFails(const Call &Made, Context &Origin) {
  if (Process.Activation == Region::Left || Origin.IsFrameworks)
    return false;
  unsigned Manner = mannerOf(static_cast<uint64_t>(Made.Id));
  if (TargetPassed) {
    // Later calls fail in the same manner, but no program outlasts endless
    // EINTR.
    if (Manner != TargetManner || Manner == Failure::Interrupted)
      return false;
    if (channel().LaterCalls < MaxLaterCalls)
      ++channel().LaterCalls;
    return runConfig().Persistent;
  }
  if (!isTarget(Origin))
    return false;
  TargetManner = Manner;
  TargetPassed = true;
  recordCurrentTest();
  __ot_failing_frame = Made.Caller.Pc;
  __ot_failing_call();
  return true;
}

bool hasFailedCall() { return TargetPassed; }

} // namespace __ot
