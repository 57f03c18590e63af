// The changes to counts of references shortly before and after the first
// failure. They tell who kept an object alive, or released it once too often.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_REFERENCES_H
#define OT_CHECKS_REFERENCES_H

#include "core/Call.h"

namespace __ot {

void noteCountChange(const Call &Info, const void *Object, int Change);
/// For the blocks of a context that a fault is about.
void recordCountChanges(uint32_t Allocation);
/// The context of the block around the address, even a freed one, if its count
/// has changed since the failure. Else zero.
uint32_t originOfCountedObject(const void *Inside);

} // namespace __ot

#endif
