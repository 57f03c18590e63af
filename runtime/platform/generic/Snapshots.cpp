// Where there are no copies, there are no snapshots either.
#include "platform/Snapshots.h"

namespace __ot {

int snapshotProcess() { return -1; }
bool detachSnapshot(const uint64_t *) { return false; }
bool mapFileOver(const char *, void *, size_t) { return false; }
void wakeWaiter(void *) {}

} // namespace __ot
