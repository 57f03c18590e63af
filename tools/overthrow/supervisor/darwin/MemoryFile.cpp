// No process can open another's descriptor by name, so these are temporary
// files, which a supervisor that is killed leaves behind.
#include "supervisor/MemoryFile.h"

#include "support/Error.h"

#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace ot {

// The runtime polls the word.
void wakeWaiter(void *) {}

MemoryFile::MemoryFile(const char *Name)
    : Path(std::filesystem::temp_directory_path() /
           (std::string(Name) + "-XXXXXX")) {
  File = Descriptor(mkostemp(Path.data(), O_CLOEXEC));
  if (!File)
    failWithErrno("cannot make {}", Path);
}

MemoryFile::~MemoryFile() { unlink(Path.c_str()); }

} // namespace ot
