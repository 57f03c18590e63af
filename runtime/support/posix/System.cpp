#include "support/System.h"

#include <unistd.h>

namespace __ot {

int processId() { return getpid(); }
void exitAtOnce(int Status) { _exit(Status); }
bool findCurrentFolder(char *Path, size_t Room) { return getcwd(Path, Room); }

ptrdiff_t writeToDescriptor(int Descriptor, const void *Bytes, size_t Size) {
  return write(Descriptor, Bytes, Size);
}
int duplicateDescriptor(int Descriptor) { return dup(Descriptor); }
int closeDescriptor(int Descriptor) { return close(Descriptor); }

} // namespace __ot
