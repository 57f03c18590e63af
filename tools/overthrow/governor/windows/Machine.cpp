#include "governor/Machine.h"

#include "support/windows/Win32.h"

#include <algorithm>
#include <bitset>

namespace ot {

/// Asked before main, while the innermost job is not yet this process's own.
static const std::vector<MemoryGroup> OuterJob = [] {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION Limits{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &Limits,
                            sizeof Limits, nullptr);
  std::vector<MemoryGroup> Groups;
  if (Limits.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY)
    Groups.push_back({"the enclosing job object", Limits.JobMemoryLimit});
  return Groups;
}();

std::vector<MemoryGroup> limitingGroups() { return OuterJob; }
std::optional<uint64_t> MemoryGroup::use() const { return std::nullopt; }

std::optional<uint64_t> availableMemory() {
  MEMORYSTATUSEX Status{};
  Status.dwLength = sizeof Status;
  if (!GlobalMemoryStatusEx(&Status))
    return std::nullopt;
  return Status.ullAvailPhys;
}

unsigned usableProcessors() {
  DWORD_PTR Own = 0, All = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &Own, &All);
  return std::max<unsigned>(std::bitset<64>(Own).count(), 1);
}

} // namespace ot
