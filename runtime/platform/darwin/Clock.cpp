#include "platform/Clock.h"

namespace __ot {

timespec realTimeOfDay() {
  timespec Now{};
  clock_gettime(CLOCK_REALTIME, &Now);
  return Now;
}

bool isRandomDevice(int) { return false; }

} // namespace __ot
