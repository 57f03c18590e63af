#include "supervisor/HangDetector.h"

#include <cmath>

namespace ot {

constexpr double TickSeconds = 0.05;

/// A trial in a known loop is stopped after a few hundredths of a second.
double HangDetector::interval() const {
  return SincePart.seconds() < 2 * TickSeconds ? TickSeconds / 5 : TickSeconds;
}

bool HangDetector::isDue() const {
  return !std::isinf(Limits.CpuSeconds) && SinceSample.seconds() >= interval();
}

Stop HangDetector::check(const TreeSample &Sample) {
  // A longer gap means that this process was stalled too, so it is not counted.
  double Elapsed = std::min(SinceSample.lap(), 2 * TickSeconds);
  if (!Sample.Working)
    Idle += Elapsed;
  bool Unmoved = std::exchange(Cpu, Sample.CpuSeconds) == Sample.CpuSeconds;
  Deadlock = Sample.Deadlocked && Unmoved ? Deadlock + Elapsed : 0;
  if (!CpuBefore)
    CpuBefore = Cpu;
  if (cpuSeconds() > Limits.CpuSeconds)
    return Stop::Spinning;
  return Idle > Limits.IdleSeconds || Deadlock > Limits.DeadlockSeconds
             ? Stop::Blocked
             : Stop::None;
}

void HangDetector::startPart() {
  SincePart.lap();
  SinceSample.lap();
  CpuBefore.reset();
  Idle = Deadlock = 0;
}

} // namespace ot
