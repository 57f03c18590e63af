// The descendants of a process, found by parentage and never by name.
#ifndef OT_SUPPORT_PROCESSTREE_H
#define OT_SUPPORT_PROCESSTREE_H

#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace ot {

/// Makes this process a subreaper: orphaned descendants become its children.
void adoptOrphans();
/// On a system without subreapers, kills the command's process group instead.
void endUnadopted(pid_t Group);
/// From rusage's ru_maxrss, whose unit varies.
uint64_t peakBytes(long MaxRss);

/// Empty if the process has gone.
std::string executableOf(pid_t Process);

std::vector<std::string> commandLineOf(pid_t Process);

std::vector<pid_t> childrenOf(pid_t Parent);
/// Parents come before their children.
std::vector<pid_t> descendantsOf(pid_t Root);

struct TreeSample {
  /// Of the living descendants and of the children that they have waited for.
  double CpuSeconds = 0;
  /// Whether some thread runs, or waits only for a processor or a disk.
  bool Working = false;
  /// Whether every thread waits with no timeout, as for a lock, a pipe or a
  /// child.
  bool Deadlocked = true;
};

TreeSample sampleDescendants(pid_t Root);

/// Includes the time of the children that they have waited for.
double cpuSecondsOf(const std::vector<pid_t> &Processes);
/// Resident memory, less what the kernel can drop.
uint64_t residentBytes(pid_t Process);
/// The same with shared pages divided among their users (PSS). Slow to read.
uint64_t proportionalBytes(pid_t Process);

/// Signals all descendants, or just `Only`. Returns whether there was any.
bool signalDescendants(pid_t Root, int Signal, pid_t Only = 0);
/// Sets the name that ps shows, to tell a helper process from its parent.
void nameProcess(const char *Name);
/// Has the kernel kill this process when its parent dies.
void dieWithParent();

/// Sends the signal to each of the process's threads, or to those that are
/// running, and counts them.
size_t signalThreads(pid_t Process, int Signal, bool OnlyRunning);

std::vector<int> openDescriptors();
/// Closes every close-on-exec descriptor but those given.
void closePrivateDescriptors(const std::vector<int> &Except);

} // namespace ot

#endif
