#include "supervisor/MemoryFile.h"

#include "supervisor/linux/DescriptorPath.h"
#include "support/Error.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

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

} // namespace ot
