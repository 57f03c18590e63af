#include "checks/Injections.h"

#include "core/Numbers.h"
#include "platform/Copying.h"
#include "platform/Signals.h"
#include "stack/Places.h"
#include "trace/ErrorPath.h"

namespace __ot {

using namespace protocol;

static std::atomic<unsigned> Recorded;
static std::atomic<const Context *> LatestRecorded, LatestFailed;
static std::atomic<size_t> LatestSize;

static void appendInjection(const Context &Origin, size_t Size,
                            const Place &Where) {
  appendRecord(InjectionFacts{Origin.Hash, static_cast<uint64_t>(Origin.Call),
                              Size, static_cast<uint32_t>(peekNumber())},
               Where);
  LatestRecorded = &Origin;
}

void proposeInjection(const Call &Info, const Context &Origin) {
  LatestFailed = &Origin;
  LatestSize = Info.Size;
}

void withdrawInjection() { LatestFailed = LatestRecorded.load(); }

void recordInjection(const Call &Info, Context &Origin) {
  proposeInjection(Info, Origin);
  if (LatestRecorded == &Origin || Recorded >= MaxInjections)
    return;
  if (++Recorded == 1) {
    Process.FirstFailure = peekNumber();
    if (!isCopy())
      reclaimFatalSignals();
  }
  if (Info.Args && Info.Args->Name)
    appendRecord(NameFacts{static_cast<uint64_t>(Info.Id),
                           static_cast<uint64_t>(Info.Args->Shortage)},
                 {nullptr, 0, Info.Args->Name});
  appendInjection(Origin, Info.Size, CapturedPlace(Info.Caller, Info.Site));
  beginErrorPath();
}

bool hasInjected() { return Recorded; }

void recordLatestInjection() {
  if (const Context *Origin = LatestFailed; Origin != LatestRecorded)
    appendInjection(*Origin, LatestSize, placeOf(*Origin));
}

} // namespace __ot
