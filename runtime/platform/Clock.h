// The system's own sources of time and of random bytes.
#ifndef OT_PLATFORM_CLOCK_H
#define OT_PLATFORM_CLOCK_H

#include <ctime>

namespace __ot {

timespec realTimeOfDay();
bool isRandomDevice(int Descriptor);

} // namespace __ot

#endif
