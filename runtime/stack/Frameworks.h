// Tells a test framework's own calls from those of its tests.
#ifndef OT_STACK_FRAMEWORKS_H
#define OT_STACK_FRAMEWORKS_H

#include <cstdint>

namespace __ot {

/// Takes the namespace's functions for the framework's. Needs a RecursionGuard,
/// before the first test.
void spareNamespace(const char *Namespace);

/// Whether the call with this stack is the test framework's own. Takes no lock.
bool isFrameworksCall(const char *Site, const uintptr_t *Stack, unsigned Depth);

} // namespace __ot

#endif
