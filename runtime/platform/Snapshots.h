// A snapshot is a fork that keeps the process as it was at a point, so that
// copies can be made of it while the original goes on. It runs none of the
// program's code.
#ifndef OT_PLATFORM_SNAPSHOTS_H
#define OT_PLATFORM_SNAPSHOTS_H

#include <cstddef>
#include <cstdint>

namespace __ot {

/// Like copyProcess, but the new process is a child of this one's parent.
int snapshotProcess();

/// Gives up what a snapshot shares with the original, so that neither sees what
/// the other does. The original must wait meanwhile. It keeps the pipes with
/// the inodes in `StreamFiles`. Returns false if something stays shared.
bool detachSnapshot(const uint64_t *StreamFiles);

/// Maps the start of a file, for sharing, in place of those pages.
bool mapFileOver(const char *Path, void *Start, size_t Size);

/// Ends another process's awaitChange.
void wakeWaiter(void *Word);

} // namespace __ot

#endif
