// No process can open another's descriptor by name, so these are temporary
// files, which a supervisor that is killed leaves behind.
#include "supervisor/MemoryFile.h"

#include "support/Error.h"

#include <fcntl.h>
#include <filesystem>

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

void MemoryFile::discard(size_t Offset, size_t Size) {
  fpunchhole_t Hole{0, 0, static_cast<off_t>(Offset), static_cast<off_t>(Size)};
  if (fcntl(File.get(), F_PUNCHHOLE, &Hole) != 0)
    failWithErrno("cannot clear {}", Path);
}

} // namespace ot
