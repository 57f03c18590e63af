#include "supervisor/SharedMemory.h"

#include "support/Error.h"
#include "support/windows/Win32.h"

#include <cstring>

namespace ot {

SharedMemory::SharedMemory(const char *Name, size_t Size)
    : File(Name), Size(Size) {
  Descriptor Mapping =
      adopt(CreateFileMappingW(handleOf(File.descriptor()), nullptr,
                               PAGE_READWRITE, Size >> 32, Size, nullptr));
  if (!Mapping || !(Start = MapViewOfFile(handleOf(Mapping.get()),
                                          FILE_MAP_WRITE, 0, 0, 0))) {
    setErrno();
    failWithErrno("cannot map {} MB of {}", Size >> 20, File.path());
  }
}

SharedMemory::~SharedMemory() { UnmapViewOfFile(Start); }

// A file that is mapped cannot be cut short.
void SharedMemory::discard(size_t Begin, size_t End) {
  memset(static_cast<char *>(Start) + Begin, 0, std::min(End, Size) - Begin);
}

} // namespace ot
