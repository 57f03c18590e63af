#include "checks/Injections.h"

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
  appendRecord(
      InjectionFacts{Origin.Hash, static_cast<uint64_t>(Origin.Call), Size},
      Where);
  LatestRecorded = &Origin;
}

void proposeInjection(const Call &Made, const Context &Origin) {
  LatestFailed = &Origin;
  LatestSize = Made.Size;
}

void withdrawInjection() { LatestFailed = LatestRecorded.load(); }

void recordInjection(const Call &Made, Context &Origin) {
  constexpr unsigned MaxRecorded = 200;
  proposeInjection(Made, Origin);
  if (LatestRecorded == &Origin || Recorded >= MaxRecorded)
    return;
  if (++Recorded == 1 && !isCopy())
    reclaimFatalSignals();
  if (Made.Given && Made.Given->Name)
    appendRecord(NameFacts{static_cast<uint64_t>(Made.Id)},
                 {nullptr, 0, Made.Given->Name});
  appendInjection(Origin, Made.Size, CapturedPlace(Made.Caller, Made.Site));
  beginErrorPath();
}

void recordLatestInjection() {
  if (const Context *Origin = LatestFailed; Origin != LatestRecorded)
    appendInjection(*Origin, LatestSize, placeOf(*Origin));
}

} // namespace __ot
