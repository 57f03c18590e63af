#include "supervisor/Pipes.h"

#include <sys/stat.h>
#include <unistd.h>

namespace ot {

std::optional<InputSource> ownInputFile() {
  struct stat Kind;
  if (fstat(StandardInput, &Kind) != 0)
    return InputSource();
  if (!S_ISREG(Kind.st_mode) || access("/dev/stdin", R_OK) != 0)
    return std::nullopt;
  return InputSource{"/dev/stdin",
                     static_cast<uint64_t>(lseek(StandardInput, 0, SEEK_CUR))};
}

int awaitableInput() { return StandardInput; }

} // namespace ot
