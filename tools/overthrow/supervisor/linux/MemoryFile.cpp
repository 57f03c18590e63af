#include "supervisor/MemoryFile.h"

#include "supervisor/linux/DescriptorPath.h"
#include "support/Error.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>

namespace ot {

void wakeWaiter(void *Word) { syscall(SYS_futex, Word, FUTEX_WAKE, 1); }

MemoryFile::MemoryFile(const char *Name)
    : File(memfd_create(Name, MFD_CLOEXEC)) {
  if (!File)
    failWithErrno("cannot make a file in memory");
  Path = pathOf(File.get());
  if (access(Path.c_str(), R_OK) != 0)
    failWithErrno("Overthrow needs /proc, but cannot read {}", Path);
}

MemoryFile::~MemoryFile() = default;

void MemoryFile::discard(size_t Offset, size_t Size) {
  if (fallocate(File.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, Offset,
                Size) != 0)
    failWithErrno("cannot clear a file in memory");
}

} // namespace ot
