// Tells from samples of some processes whether they spin or are blocked.
#ifndef OT_SUPERVISOR_HANGDETECTOR_H
#define OT_SUPERVISOR_HANGDETECTOR_H

#include "supervisor/Supervisor.h"

namespace ot {

class HangDetector {
public:
  explicit HangDetector(const Timeouts &Limits) : Limits(Limits) {}

  /// The time between samples.
  double interval() const;
  bool isDue() const;
  /// Returns Spinning or Blocked once a limit is passed, and else None.
  Stop check(const TreeSample &Sample);
  /// The limits hold anew for the next part of the work.
  void startPart();
  /// Of this part, as of the last sample.
  double cpuSeconds() const { return Cpu - CpuBefore.value_or(Cpu); }

private:
  Timeouts Limits;
  Stopwatch SincePart, SinceSample;
  double Cpu = 0, Idle = 0, Deadlock = 0;
  /// Of the parts before this one.
  std::optional<double> CpuBefore = 0;
};

} // namespace ot

#endif
