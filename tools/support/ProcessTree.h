// Other processes, which are found by parentage and never by name.
#ifndef OT_SUPPORT_PROCESSTREE_H
#define OT_SUPPORT_PROCESSTREE_H

#include <cstdint>
#include <string>
#include <vector>

namespace ot {

using ProcessId = int;

ProcessId ownProcessId();
/// This process and its descendants.
std::vector<ProcessId> ownProcesses();
std::vector<ProcessId> childrenOf(ProcessId Parent);

/// Empty if the process has gone.
std::string executableOf(ProcessId Process);

std::vector<std::string> commandLineOf(ProcessId Process);

struct TreeSample {
  /// Of the living descendants and of the children that they have waited for.
  double CpuSeconds = 0;
  /// Whether some thread runs, or waits only for a processor or a disk.
  bool Working = false;
  /// Whether every thread waits with no timeout, as for a lock, a pipe or a
  /// child.
  bool Deadlocked = true;
};

/// Includes the time of the children that they have waited for.
double cpuSecondsOf(const std::vector<ProcessId> &Processes);
/// Resident memory, less what the kernel can drop.
uint64_t residentBytes(ProcessId Process);
/// The same with shared pages divided among their users (PSS). Slow to read.
uint64_t proportionalBytes(ProcessId Process);

/// Sends the signal to each of the process's threads, or to those that are
/// running, and counts them.
size_t signalThreads(ProcessId Process, int Signal, bool OnlyRunning);

} // namespace ot

#endif
