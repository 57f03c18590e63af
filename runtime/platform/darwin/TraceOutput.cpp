#include "platform/TraceOutput.h"

#include <cerrno>
#include <ctime>
#include <unistd.h>

namespace __ot {

uint64_t monotonicNanoseconds() {
  return clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
}

void writeToStandardError(std::string_view Text) {
  while (write(STDERR_FILENO, Text.data(), Text.size()) < 0 && errno == EINTR) {
  }
}

} // namespace __ot
