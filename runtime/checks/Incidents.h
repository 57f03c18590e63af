// What the records of all faults share. Needs a RecursionGuard.
#ifndef OT_CHECKS_INCIDENTS_H
#define OT_CHECKS_INCIDENTS_H

#include "heap/Blocks.h"

namespace __ot {

/// Numbers the next fault, for its history to refer to. Returns zero once the
/// process has recorded enough.
uint64_t nextIncident();
bool hasRoomForIncident();
/// Where the block was allocated, and freed if it was.
void recordHistory(uint64_t Incident, const BlockSlot &Block);
/// The same for anything else, by the ids of contexts.
void recordHistory(uint64_t Incident, uint32_t Acquirer, uint32_t Releaser,
                   size_t Size);

} // namespace __ot

#endif
