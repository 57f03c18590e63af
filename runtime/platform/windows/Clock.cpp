#include "platform/Clock.h"

#include "platform/TraceOutput.h"
#include "platform/windows/Win32.h"

namespace __ot {

constexpr int64_t Billion = 1000000000;

timespec realTimeOfDay() {
  constexpr int64_t TicksPerSecond = Billion / 100, Before1970 = 11644473600;
  FILETIME Now;
  GetSystemTimeAsFileTime(&Now);
  int64_t Ticks = int64_t{Now.dwHighDateTime} << 32 | Now.dwLowDateTime;
  return {Ticks / TicksPerSecond - Before1970,
          static_cast<long>(Ticks % TicksPerSecond * 100)};
}

bool isRandomDevice(int) { return false; }

uint64_t monotonicNanoseconds() {
  LARGE_INTEGER Now, Rate;
  QueryPerformanceCounter(&Now);
  QueryPerformanceFrequency(&Rate);
  return Now.QuadPart / Rate.QuadPart * Billion +
         Now.QuadPart % Rate.QuadPart * Billion / Rate.QuadPart;
}

} // namespace __ot
