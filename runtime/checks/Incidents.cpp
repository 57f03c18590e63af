#include "checks/Incidents.h"

#include "checks/Injections.h"
#include "checks/References.h"
#include "stack/Places.h"

namespace __ot {

using namespace protocol;

static std::atomic<uint64_t> IncidentCount;

bool hasRoomForIncident() {
  constexpr uint64_t MaxIncidents = 64;
  return IncidentCount < MaxIncidents;
}

uint64_t nextIncident() {
  if (!hasRoomForIncident())
    return 0;
  recordLatestInjection();
  return ++IncidentCount;
}

void recordHistory(uint64_t Incident, uint32_t Acquirer, uint32_t Releaser,
                   size_t Size) {
  auto Record = [&](Event What, const Context &Where) {
    appendRecord(HistoryFacts{Incident, What, static_cast<uint64_t>(Where.Call),
                              Size, Where.Hash},
                 placeOf(Where));
  };
  Record(Event::Allocated, contextById(Acquirer));
  if (Releaser)
    Record(Event::Freed, contextById(Releaser));
  recordCountChanges(Acquirer);
}

void recordHistory(uint64_t Incident, const BlockSlot &Block) {
  if (!Block.isEmpty())
    recordHistory(Incident, Block.label().Context,
                  Block.state() == BlockState::Live ? 0 : Block.releaser(),
                  Block.size());
}

} // namespace __ot
