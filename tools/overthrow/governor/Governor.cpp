#include "governor/Governor.h"

#include "support/ProcessTree.h"

#include <algorithm>

namespace ot {

constexpr double HighShare = 0.80, CriticalShare = 0.92;

/// Like CPU time, this counts for all the sweeps of a process together.
static const Stopwatch SinceStart;

Governor::Governor(const Limits &Asked)
    : Shares(Asked), TimeLimit(Asked.Seconds) {}

double Governor::secondsToFill(uint64_t Bytes) {
  constexpr double BytesPerSecond = 4e9;
  return std::clamp(Bytes / BytesPerSecond, 0.005, 0.25);
}

void Governor::updateMemoryPressure(uint64_t Used, uint64_t Limit) {
  auto High = static_cast<uint64_t>(Limit * HighShare);
  auto Critical = static_cast<uint64_t>(Limit * CriticalShare);
  Latest.Memory = std::max(Latest.Memory, Used >= Critical ? Pressure::Critical
                                          : Used >= High   ? Pressure::High
                                                           : Pressure::Low);
  Latest.SpareBytes = std::min(Latest.SpareBytes, High - std::min(High, Used));
}

void Governor::updateTimePressure(double CpuSeconds) {
  double Left = *TimeLimit - std::max(SinceStart.seconds(), CpuSeconds);
  double ReportSeconds =
      std::min({0.02 * *TimeLimit + 0.05, 0.1 * *TimeLimit, 2.0});
  double Reserve = std::min(0.1 * *TimeLimit, 10.0);
  double Usable = Left - ReportSeconds - (InReserve ? 0 : Reserve);
  Latest.Time = Left <= ReportSeconds ? Pressure::Critical
                : Usable <= 0         ? Pressure::High
                                      : Pressure::Low;
  // On several processors, CPU time passes faster than wall time.
  static const unsigned Processors = usableProcessors();
  Latest.Seconds =
      std::min(Latest.Seconds, std::max(Usable / Processors, 0.01));
}

Reading Governor::read() {
  std::lock_guard Guard(Mutex);
  if (SinceRead.seconds() < Latest.Seconds)
    return Latest;
  SinceRead.lap();
  Latest = {};
  std::vector<ProcessId> Processes = ownProcesses();
  uint64_t Own = 0;
  for (ProcessId Each : Processes)
    Own += residentBytes(Each);

  bool HasGroupUsage = false;
  for (const MemoryGroup &Group : Shares.Groups)
    if (std::optional<uint64_t> Used = Group.use()) {
      updateMemoryPressure(*Used, Group.Limit);
      HasGroupUsage = true;
    }
  std::optional<uint64_t> Available = availableMemory();
  uint64_t Limit =
      Shares.LimitMb && !HasGroupUsage ? *Shares.LimitMb << 20 : UINT64_MAX / 2;
  // Forked processes share pages. Allowing for that is slow, so do it only near
  // the limit.
  if (Own >= HighShare * std::min(Limit, Own + Available.value_or(Limit))) {
    Own = 0;
    for (ProcessId Each : Processes)
      Own += proportionalBytes(Each);
  }
  updateMemoryPressure(Own, std::min(Limit, Own + Available.value_or(Limit)));
  Latest.Seconds = secondsToFill(Latest.SpareBytes);
  if (TimeLimit)
    updateTimePressure(cpuSecondsOf(Processes));
  return Latest;
}

void Governor::useReserve() {
  std::lock_guard Guard(Mutex);
  InReserve = true;
  Latest.Seconds = 0;
}

unsigned Governor::workersFor(uint64_t PeakBytes) {
  // An error path may need somewhat more, and each worker has its buffers.
  uint64_t Each = PeakBytes + PeakBytes / 8 + (4 << 20);
  return std::clamp<uint64_t>(read().SpareBytes / Each, 1, usableProcessors());
}

} // namespace ot
