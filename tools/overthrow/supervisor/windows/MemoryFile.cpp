// A temporary file, which Windows keeps in memory for as long as it can.
#include "supervisor/MemoryFile.h"

#include "support/Error.h"
#include "support/windows/Win32.h"

#include <filesystem>
#include <random>
#include <winioctl.h>

namespace ot {

// The runtime polls the word.
void wakeWaiter(void *) {}

MemoryFile::MemoryFile(const char *Name) {
  std::random_device Random;
  Path = (std::filesystem::temp_directory_path() /
          fmt::format("{}-{:08x}{:08x}", Name, Random(), Random()))
             .generic_string();
  File = adopt(CreateFileA(
      Path.c_str(), GENERIC_READ | GENERIC_WRITE,
      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
      CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE,
      nullptr));
  if (!File)
    failWithErrno("cannot make {}", Path);
  DWORD Unused;
  DeviceIoControl(handleOf(File.get()), FSCTL_SET_SPARSE, nullptr, 0, nullptr,
                  0, &Unused, nullptr);
}

MemoryFile::~MemoryFile() = default;

} // namespace ot
