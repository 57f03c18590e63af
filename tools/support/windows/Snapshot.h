// What the system says of processes at one moment.
#ifndef OT_SUPPORT_WINDOWS_SNAPSHOT_H
#define OT_SUPPORT_WINDOWS_SNAPSHOT_H

#include "support/ProcessTree.h"

namespace ot {

struct ProcessState {
  ProcessId Id, Parent;
  double CpuSeconds;
  uint64_t PrivateBytes;
  /// Whether a thread runs or is ready to. Wine never says so.
  bool IsRunnable;
};

/// Of those that still live.
std::vector<ProcessState> snapshotOf(const std::vector<ProcessId> &Processes);

} // namespace ot

#endif
