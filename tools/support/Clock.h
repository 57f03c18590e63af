#ifndef OT_SUPPORT_CLOCK_H
#define OT_SUPPORT_CLOCK_H

#include <chrono>

namespace ot {

class Stopwatch {
public:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }
  /// Returns the time so far, and starts again.
  double lap() {
    double Elapsed = seconds();
    Start = Clock::now();
    return Elapsed;
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
};

} // namespace ot

#endif
