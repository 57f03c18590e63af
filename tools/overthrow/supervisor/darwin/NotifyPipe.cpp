// A named pipe, which a supervisor that is killed leaves behind.
#include "supervisor/NotifyPipe.h"

#include "support/Error.h"

#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ot {

NotifyPipe::NotifyPipe() {
  // The channel has no room for a path in TMPDIR.
  char Folder[] = "/tmp/overthrow-XXXXXX";
  if (!mkdtemp(Folder))
    failWithErrno("cannot make a folder in /tmp");
  Path = std::string(Folder) + "/notify";
  if (mkfifo(Path.c_str(), 0600) != 0)
    failWithErrno("cannot make {}", Path);
  // With a writer of its own, it never reads as ended.
  Reader = Descriptor(open(Path.c_str(), O_RDWR | O_CLOEXEC));
  if (!Reader)
    failWithErrno("cannot open {}", Path);
}

NotifyPipe::~NotifyPipe() {
  unlink(Path.c_str());
  rmdir(Path.substr(0, Path.rfind('/')).c_str());
}

} // namespace ot
