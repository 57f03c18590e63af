#include "support/System.h"

#include "support/Descriptor.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace ot {

void prepareProcess() {
  // Otherwise one of the tool's own files would take a closed stream's place.
  for (int Stream : {StandardInput, StandardOutput, StandardError})
    if (fcntl(Stream, F_GETFD) < 0)
      open(NullDevice, O_RDWR);
  std::signal(SIGCHLD, SIG_DFL);
}

void dropInput() {
  dup2(openFile(NullDevice, Access::Read).get(), StandardInput);
}

void setOwnVariable(const char *Name, const char *Value) {
  Value ? setenv(Name, Value, /*overwrite=*/1) : unsetenv(Name);
}

} // namespace ot
