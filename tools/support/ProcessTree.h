// The descendants of a process, found by parentage and never by name.
#ifndef OT_SUPPORT_PROCESSTREE_H
#define OT_SUPPORT_PROCESSTREE_H

#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace ot {

/// Orphans among this process's descendants become its children.
void adoptOrphans();
/// Where they cannot be adopted, ends those of a command's process group.
void endUnadopted(pid_t Group);
/// From rusage's ru_maxrss, whose unit varies.
uint64_t peakBytes(long MostResident);

/// Empty if the process has gone.
std::string executableOf(pid_t Process);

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

/// Including that of the children that they have waited for.
double cpuSecondsOf(const std::vector<pid_t> &Processes);
/// Its memory that cannot be dropped; and the same with each page that it
/// shares divided among the sharers, which is slow to find out.
uint64_t residentBytes(pid_t Process);
uint64_t proportionalBytes(pid_t Process);

/// All of them, or the one with that id. Returns whether there was any.
bool signalDescendants(pid_t Root, int Signal, pid_t Only = 0);
/// So that a keeper is told from the supervisor, in ps and by killall.
void nameProcess(const char *Name);
/// In case the parent is killed before it can end this process.
void dieWithParent();

/// Sends the signal to each of the process's threads, and counts them.
size_t signalThreads(pid_t Process, int Signal);

/// Closes what the process opened for itself, as exec would, but for one.
void closePrivateDescriptors(int Except);

} // namespace ot

#endif
