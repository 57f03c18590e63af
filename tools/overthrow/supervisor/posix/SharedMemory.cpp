#include "supervisor/SharedMemory.h"

#include "support/Error.h"

#include <sys/mman.h>
#include <unistd.h>

namespace ot {

SharedMemory::SharedMemory(const char *Name, size_t Size)
    : File(Name), Size(Size) {
  if (ftruncate(File.descriptor(), Size) != 0 ||
      (Start = mmap(nullptr, Size, PROT_READ | PROT_WRITE, MAP_SHARED,
                    File.descriptor(), 0)) == MAP_FAILED)
    failWithErrno(
        "cannot map {} MB of shared addresses; is ulimit -f or -v set?",
        Size >> 20);
}

SharedMemory::~SharedMemory() { munmap(Start, Size); }

// Not every system can punch a hole.
void SharedMemory::discard(size_t Begin, size_t) {
  if (ftruncate(File.descriptor(), Begin) != 0 ||
      ftruncate(File.descriptor(), Size) != 0)
    failWithErrno("cannot clear a file in memory");
}

} // namespace ot
