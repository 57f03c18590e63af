#include "trials/Points.h"

#include "platform/Signals.h"
#include "trials/Channel.h"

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

static void count(Context &Origin) {
  // A child of fork counts for itself. Threads that race here make a record
  // each, and the tool adds them up.
  if (Origin.CountedIn.load(std::memory_order_acquire) != processKey()) {
    ContextFacts *Facts = appendRecord(
        ContextFacts{Origin.Hash, static_cast<uint64_t>(Origin.Call),
                     Origin.InRegion, !isSingleThreaded(), 0},
        placeOf(Origin));
    if (!Facts)
      return;
    Origin.Counter = &Facts->Occurrences;
    Origin.CountedIn = processKey();
  }
  __atomic_fetch_add(Origin.Counter.load(), 1, __ATOMIC_RELAXED);
}

bool pointFails(const Call &Made, Context &Origin) {
  if (Process.Activation == Region::Left)
    return false;
  const Orders &Given = orders();
  if (Given.Task == Mode::Survey) {
    count(Origin);
    return false;
  }
  if (TargetPassed) {
    if (channel().LaterCalls < MostLaterCalls)
      ++channel().LaterCalls;
    return Given.Persistent;
  }
  if (Origin.Hash != Given.Target.Context ||
      processKey() != Given.Target.Process ||
      ++TargetOccurrences != Given.Target.Occurrence)
    return false;
  TargetPassed = true;
  __ot_failing_frame = Made.Caller.Pc;
  __ot_failing_call();
  return true;
}

static std::atomic<unsigned> Recorded;
static std::atomic<const Context *> LatestRecorded, LatestFailed;
static std::atomic<size_t> LatestSize;

static void appendInjection(const Context &Origin, size_t Size,
                            const Place &Where) {
  appendRecord(
      InjectionFacts{Origin.Hash, static_cast<uint64_t>(Origin.Call), Size},
      Where);
  LatestRecorded = &Origin;
}

void recordInjection(const Call &Made, Context &Origin) {
  constexpr unsigned MaxRecorded = 200;
  LatestFailed = &Origin;
  LatestSize = Made.Size;
  if (LatestRecorded == &Origin || Recorded >= MaxRecorded)
    return;
  if (++Recorded == 1)
    reclaimFatalSignals();
  appendInjection(Origin, Made.Size, CapturedPlace(Made.Caller, Made.Site));
}

void recordLatestInjection() {
  if (const Context *Origin = LatestFailed; Origin != LatestRecorded)
    appendInjection(*Origin, LatestSize, placeOf(*Origin));
}

} // namespace __ot
