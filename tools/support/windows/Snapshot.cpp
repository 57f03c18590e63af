#include "support/windows/Snapshot.h"

#include "support/windows/Win32.h"

#include <algorithm>
#include <winternl.h>

namespace ot {

static_assert(sizeof(SYSTEM_PROCESS_INFORMATION) == 0x100 &&
              sizeof(SYSTEM_THREADS) == 0x50);

static ProcessState stateOf(const SYSTEM_PROCESS_INFORMATION &Process) {
  constexpr double TicksPerSecond = 1e7;
  const auto *Threads = reinterpret_cast<const SYSTEM_THREADS *>(&Process + 1);
  return {HandleToLong(Process.UniqueProcessId),
          HandleToLong(Process.InheritedFromUniqueProcessId),
          (Process.UserTime.QuadPart + Process.KernelTime.QuadPart) /
              TicksPerSecond,
          Process.VirtualMemoryCounters.PagefileUsage,
          std::any_of(Threads, Threads + Process.NumberOfThreads,
                      [](const SYSTEM_THREADS &Each) {
                        return Each.State >= StateReady &&
                               Each.State <= StateStandby;
                      })};
}

// Under Wine, GetProcessTimes gives the caller's own times for any process.
std::vector<ProcessState> snapshotOf(const std::vector<ProcessId> &Processes) {
  constexpr auto TooSmall = static_cast<NTSTATUS>(0xC0000004);
  std::vector<char> Bytes(1 << 16);
  NTSTATUS Status;
  while (
      (Status = NtQuerySystemInformation(SystemProcessInformation, Bytes.data(),
                                         Bytes.size(), nullptr)) == TooSmall)
    Bytes.resize(4 * Bytes.size());
  std::vector<ProcessState> Found;
  for (size_t At = 0, Step = Status >= 0; Step; At += Step) {
    const auto &Each =
        *reinterpret_cast<SYSTEM_PROCESS_INFORMATION *>(&Bytes[At]);
    if (std::count(Processes.begin(), Processes.end(),
                   HandleToLong(Each.UniqueProcessId)))
      Found.push_back(stateOf(Each));
    Step = Each.NextEntryOffset;
  }
  return Found;
}

} // namespace ot
