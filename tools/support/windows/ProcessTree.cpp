// A process does not outlive its parent's id here, and has no new parent after
// it. So job objects, and not parentage, say which belong together.
#include "support/ProcessTree.h"

#include "support/Error.h"
#include "support/windows/Snapshot.h"
#include "support/windows/Win32.h"

#include <algorithm>
#include <psapi.h>

namespace ot {

Descriptor makeJob(DWORD MoreLimits) {
  Descriptor Job = adopt(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION Limits{};
  Limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | MoreLimits;
  if (!Job || !SetInformationJobObject(handleOf(Job.get()),
                                       JobObjectExtendedLimitInformation,
                                       &Limits, sizeof Limits)) {
    setErrno();
    failWithErrno("cannot make a job object");
  }
  return Job;
}

std::vector<ProcessId> membersOf(HANDLE Job) {
  for (std::vector<ULONG_PTR> Words(64);; Words.resize(4 * Words.size())) {
    auto *List =
        reinterpret_cast<JOBOBJECT_BASIC_PROCESS_ID_LIST *>(Words.data());
    bool Succeeded =
        QueryInformationJobObject(Job, JobObjectBasicProcessIdList, List,
                                  Words.size() * sizeof Words[0], nullptr);
    // The counts take the first word.
    if (Succeeded || GetLastError() != ERROR_MORE_DATA)
      return {Words.begin() + 1,
              Words.begin() + 1 + List->NumberOfProcessIdsInList};
  }
}

/// It is never closed, which would end this process too.
static HANDLE OwnJob;

void enterOwnJob() {
  OwnJob = handleOf((new Descriptor(makeJob()))->get());
  if (!AssignProcessToJobObject(OwnJob, GetCurrentProcess())) {
    setErrno();
    failWithErrno("cannot enter a job object");
  }
}

ProcessId ownProcessId() { return GetCurrentProcessId(); }
std::vector<ProcessId> ownProcesses() { return membersOf(OwnJob); }

std::vector<ProcessId> childrenOf(ProcessId Parent) {
  std::vector<ProcessId> Children;
  for (const ProcessState &Each : snapshotOf(ownProcesses()))
    if (Each.Parent == Parent)
      Children.push_back(Each.Id);
  return Children;
}

static Descriptor openToAsk(ProcessId Process) {
  return adopt(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, Process));
}

std::string executableOf(ProcessId Process) {
  constexpr DWORD LongestPath = 32768;
  std::string Path(LongestPath, '\0');
  DWORD Size = Path.size();
  Descriptor Asked = openToAsk(Process);
  if (!Asked ||
      !QueryFullProcessImageNameA(handleOf(Asked.get()), 0, Path.data(), &Size))
    return {};
  Path.resize(Size);
  std::replace(Path.begin(), Path.end(), '\\', '/');
  return Path;
}

std::vector<std::string> commandLineOf(ProcessId Process) {
  return {executableOf(Process)};
}

double cpuSecondsOf(const std::vector<ProcessId> &Processes) {
  double Seconds = 0;
  for (const ProcessState &Each : snapshotOf(Processes))
    Seconds += Each.CpuSeconds;
  return Seconds;
}

// Its private memory, wherever that is kept. Windows trims what is resident.
uint64_t residentBytes(ProcessId Process) {
  PROCESS_MEMORY_COUNTERS Used{};
  if (Descriptor Asked = openToAsk(Process))
    GetProcessMemoryInfo(handleOf(Asked.get()), &Used, sizeof Used);
  return Used.PagefileUsage;
}
uint64_t proportionalBytes(ProcessId Process) { return residentBytes(Process); }

// The runtime has a thread that polls instead.
size_t signalThreads(ProcessId, int, bool) { return 0; }

} // namespace ot
