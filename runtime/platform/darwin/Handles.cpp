#include "platform/Handles.h"

#include "overthrow/hash.h"

#include <sys/stat.h>

namespace __ot {

uint64_t identityOfFile(int Descriptor) {
  struct stat Status;
  return fstat(Descriptor, &Status) ? 0
                                    : mixHash(Status.st_ino, Status.st_dev) | 1;
}

} // namespace __ot
