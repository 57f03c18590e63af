// Watches the memory and the time that this process and all its descendants
// use, and says when work has to stop. Thread-safe.
#ifndef OT_GOVERNOR_GOVERNOR_H
#define OT_GOVERNOR_GOVERNOR_H

#include "governor/Budget.h"
#include "support/Clock.h"

#include <mutex>

namespace ot {

enum class Pressure {
  Low,
  /// Nothing new starts, and what runs gets SIGINT so that it can save its
  /// work.
  High,
  /// What runs gets SIGKILL.
  Critical,
};

struct Reading {
  Pressure Memory = Pressure::Low, Time = Pressure::Low;
  /// How much more memory may be used before the pressure is High.
  uint64_t SpareBytes = UINT64_MAX;
  /// The time until the next reading is due.
  double Seconds = 0;
};

class Governor {
public:
  explicit Governor(const Limits &Asked);

  const Budget &budget() const { return Shares; }
  /// Measures again if the last reading is due.
  Reading read();
  /// Releases the end of the time limit, which is kept for confirming findings.
  void useReserve();

  /// How many runs with this peak fit the processors and the memory.
  unsigned workersFor(uint64_t PeakBytes);

  /// The polling interval for a program that may use `Bytes` more: the time
  /// that it would need to fill them at full speed, from 5 to 250 ms.
  static double secondsToFill(uint64_t Bytes);

private:
  void updateMemoryPressure(uint64_t Used, uint64_t Limit);
  void updateTimePressure(double CpuSeconds);

  const Budget Shares;
  const std::optional<double> TimeLimit;
  std::mutex Mutex;
  Stopwatch SinceRead;
  Reading Latest;
  bool InReserve = false;
};

} // namespace ot

#endif
