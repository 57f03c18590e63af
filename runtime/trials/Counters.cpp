#include "trials/Counters.h"

#include "channel/Channel.h"
#include "core/GrowOnlyTable.h"
#include "stack/Places.h"
#include "trials/TestCalls.h"

namespace __ot {

using namespace protocol;

namespace {

/// The contexts of one process that differ only in test code.
struct SharedContext {
  uint64_t Key;
  std::atomic<uint64_t> Turns, Largest;
};

GrowOnlyTable<SharedContext, 4096> SharedContexts;
std::atomic<uint64_t> Extras;

} // namespace

static SharedContext *sharedContextOf(const Context &Origin) {
  if (!Origin.SharedHash || !runConfig().SamplesContexts ||
      runConfig().Kind != Mode::Clean)
    return nullptr;
  uint64_t Key = Origin.SharedHash ^ processKey();
  bool IsNew = false;
  return SharedContexts.findOrAdd(
      Key, [&](const SharedContext &Each) { return Each.Key == Key; },
      [&](SharedContext &Added) { Added.Key = Key; }, IsNew);
}

static uint64_t *list(const Call &Info, const Context &Origin, uint64_t Test,
                      uint64_t Name, uint64_t Count) {
  ContextFacts *Facts = appendRecord(
      ContextFacts{Name, static_cast<uint64_t>(Origin.Call), Origin.InRegion,
                   Test != 0, !isSingleThreaded(), Origin.SharedHash, Count,
                   false, 0, Origin.key(), !channel().LaterCalls},
      placeOf(Origin));
  if (Facts && !Count && Origin.SharedHash && runConfig().Kind == Mode::Clean &&
      Process.Tests == TestMode::CodeUnderTest)
    awaitUsualResult(Info, *Facts);
  return Facts ? &Facts->Occurrences : nullptr;
}

void countOccurrence(const Call &Info, Context &Origin, uint64_t Test,
                     uint64_t Name) {
  SharedContext *Shared = sharedContextOf(Origin);
  // Each process and each test counts for itself. Threads that race here make a
  // record each, and the tool adds them up.
  if (uint64_t Counting = processKey() ^ Test;
      Origin.CountedIn.load(std::memory_order_acquire) != Counting) {
    Origin.Unlisted = 0;
    Origin.Counter =
        !Shared || isSampledTurn(++Shared->Turns) || ++Extras <= ExtraTurns
            ? list(Info, Origin, Test, Name, 0)
            : &Origin.Unlisted;
    Origin.CountedIn = Counting;
  }
  auto *Counter = static_cast<uint64_t *>(Origin.Counter.load());
  uint64_t Count =
      Counter ? __atomic_add_fetch(Counter, 1, __ATOMIC_RELAXED) : 0;
  if (!Shared)
    return;
  if (Counter == &Origin.Unlisted) {
    ++channel().Unlisted;
    if (!outgrows(Count, Shared->Largest))
      return;
    channel().Unlisted -= Count;
    Origin.Counter = list(Info, Origin, Test, Name, Count);
  }
  if (Count > Shared->Largest)
    Shared->Largest = Count;
}

} // namespace __ot
