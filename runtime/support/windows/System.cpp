#include "support/System.h"

#include <direct.h>
#include <io.h>
#include <process.h>

namespace __ot {

int processId() { return _getpid(); }
void exitAtOnce(int Status) { _exit(Status); }
bool findCurrentFolder(char *Path, size_t Room) { return _getcwd(Path, Room); }

ptrdiff_t writeToDescriptor(int Descriptor, const void *Bytes, size_t Size) {
  return _write(Descriptor, Bytes, Size);
}
int duplicateDescriptor(int Descriptor) { return _dup(Descriptor); }
int closeDescriptor(int Descriptor) { return _close(Descriptor); }

} // namespace __ot
