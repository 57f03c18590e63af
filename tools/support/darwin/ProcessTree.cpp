#include "support/ProcessTree.h"

#include "support/posix/Calls.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <libproc.h>
#include <mach/mach_time.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace ot {

// Orphans go to launchd, so only their process group leads to them.
void adoptOrphans() {}
void endUnadopted(pid_t Group) { killpg(Group, SIGKILL); }
void dieWithParent() {}

uint64_t peakBytes(long MaxRss) { return MaxRss; }
void nameProcess(const char *Name) { pthread_setname_np(Name); }

std::string executableOf(pid_t Process) {
  char Path[PROC_PIDPATHINFO_MAXSIZE];
  return proc_pidpath(Process, Path, sizeof Path) > 0 ? Path : "";
}

std::vector<std::string> commandLineOf(pid_t Process) {
  return {executableOf(Process)};
}

std::vector<pid_t> childrenOf(pid_t Parent) {
  for (std::vector<pid_t> Children(64);; Children.resize(4 * Children.size())) {
    int Count = proc_listchildpids(Parent, Children.data(),
                                   Children.size() * sizeof(pid_t));
    if (Count < static_cast<int>(Children.size()))
      return {Children.begin(), Children.begin() + std::max(Count, 0)};
  }
}

static rusage_info_v2 usageOf(pid_t Process) {
  rusage_info_v2 Used{};
  proc_pid_rusage(Process, RUSAGE_INFO_V2,
                  reinterpret_cast<rusage_info_t *>(&Used));
  return Used;
}

double cpuSecondsOf(const std::vector<pid_t> &Processes) {
  mach_timebase_info_data_t Tick;
  mach_timebase_info(&Tick);
  double Ticks = 0;
  for (pid_t Each : Processes) {
    rusage_info_v2 Used = usageOf(Each);
    Ticks += Used.ri_user_time + Used.ri_system_time + Used.ri_child_user_time +
             Used.ri_child_system_time;
  }
  return Ticks * Tick.numer / Tick.denom / 1e9;
}

uint64_t residentBytes(pid_t Process) {
  return usageOf(Process).ri_phys_footprint;
}
uint64_t proportionalBytes(pid_t Process) { return residentBytes(Process); }

TreeSample sampleProcesses(const std::vector<pid_t> &Family) {
  // Nothing tells a wait with a timeout from one without.
  TreeSample Sample{cpuSecondsOf(Family), false, /*Deadlocked=*/false};
  for (pid_t Each : Family)
    if (proc_taskinfo Task;
        proc_pidinfo(Each, PROC_PIDTASKINFO, 0, &Task, sizeof Task) > 0)
      Sample.Working |= Task.pti_numrunning > 0;
  return Sample;
}

bool signalDescendants(pid_t Root, int Signal, pid_t Only) {
  bool Reached = false;
  for (pid_t Each : descendantsOf(Root))
    Reached |= (!Only || Each == Only) && kill(Each, Signal) == 0;
  return Reached;
}

// Another process's threads cannot be signalled one by one.
size_t signalThreads(pid_t, int, bool) { return 0; }

std::vector<int> openDescriptors() {
  int Bytes = proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, nullptr, 0);
  std::vector<proc_fdinfo> Open(Bytes / sizeof(proc_fdinfo));
  Open.resize(proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, Open.data(), Bytes) /
              sizeof(proc_fdinfo));
  std::vector<int> Numbers;
  for (const proc_fdinfo &Each : Open)
    Numbers.push_back(Each.proc_fd);
  return Numbers;
}

} // namespace ot
