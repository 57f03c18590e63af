#include "checks/Incidents.h"

#include "checks/Injections.h"
#include "stack/Places.h"

namespace __ot {

using namespace protocol;

uint64_t nextIncident() {
  constexpr uint64_t MaxIncidents = 64;
  static std::atomic<uint64_t> Count;
  if (Count >= MaxIncidents)
    return 0;
  recordLatestInjection();
  return ++Count;
}

void recordHistory(uint64_t Incident, const BlockSlot &Block) {
  if (Block.isEmpty())
    return;
  auto Record = [&](Event What, const Context &Where) {
    appendRecord(HistoryFacts{Incident, What, static_cast<uint64_t>(Where.Call),
                              Block.size()},
                 placeOf(Where));
  };
  Record(Event::Allocated, contextById(Block.label().Context));
  if (Block.state() != BlockState::Live && Block.releaser())
    Record(Event::Freed, contextById(Block.releaser()));
}

} // namespace __ot
