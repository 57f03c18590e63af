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
  /// Until memory is High.
  uint64_t SpareBytes = UINT64_MAX;
  /// How soon to look again.
  double Seconds = 0;
};

class Governor {
public:
  explicit Governor(const Limits &Asked);

  const Budget &budget() const { return Shares; }
  /// Measures again if the last reading is due.
  Reading read();
  /// Gives the rest of the time, but for the report's, to work that follows.
  void useReserve();

  /// How many runs with this peak fit the processors and the memory.
  unsigned workersFor(uint64_t PeakBytes);

  /// How long the fastest program takes to fill that much, within the bounds of
  /// how often it is worth looking.
  static double secondsToFill(uint64_t Bytes);

private:
  void weighMemory(uint64_t Used, uint64_t Limit);
  void weighTime(double CpuSeconds);

  const Budget Shares;
  const std::optional<double> TimeLimit;
  std::mutex Mutex;
  Stopwatch SinceRead;
  Reading Latest;
  bool InReserve = false;
};

} // namespace ot

#endif
