#include "platform/Clock.h"

#include "platform/Copying.h"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace __ot {

// The C library's function may have been redirected.
timespec realTimeOfDay() {
  ConfinementBypass Bypass;
  timespec Now{};
  syscall(SYS_clock_gettime, CLOCK_REALTIME, &Now);
  return Now;
}

bool isRandomDevice(int Descriptor) {
  struct stat Status;
  return syscall(SYS_fstat, Descriptor, &Status) == 0 &&
         S_ISCHR(Status.st_mode) &&
         (Status.st_rdev == makedev(1, 8) || Status.st_rdev == makedev(1, 9));
}

} // namespace __ot
