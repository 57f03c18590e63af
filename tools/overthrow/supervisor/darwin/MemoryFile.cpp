// No process can open another's descriptor by name, so these are temporary
// files, which a supervisor that is killed leaves behind.
#include "supervisor/MemoryFile.h"

#include "support/Error.h"

#include <filesystem>
#include <mutex>

namespace ot {

// Only copies and a plan's questions use these two.
std::string pathOf(int) { return {}; }
void wakeWaiter(void *) {}

static void removeAtExit(const std::string &Path) {
  static struct Files {
    std::mutex Guard;
    std::vector<std::string> Paths;
    ~Files() {
      for (const std::string &Each : Paths)
        unlink(Each.c_str());
    }
  } Made;
  std::lock_guard Lock(Made.Guard);
  Made.Paths.push_back(Path);
}

MemoryFile::MemoryFile(const char *Name)
    : Path(std::filesystem::temp_directory_path() /
           (std::string(Name) + "-XXXXXX")) {
  File = Descriptor(mkostemp(Path.data(), O_CLOEXEC));
  if (!File)
    failWithErrno("cannot make {}", Path);
  removeAtExit(Path);
}

void MemoryFile::discard(size_t Offset, size_t Size) {
  fpunchhole_t Hole{0, 0, static_cast<off_t>(Offset), static_cast<off_t>(Size)};
  if (fcntl(File.get(), F_PUNCHHOLE, &Hole) != 0)
    failWithErrno("cannot clear {}", Path);
}

} // namespace ot
