#include "platform/Libc.h"

#include "overthrow/fallible.h"

#include <netdb.h>
#include <sys/mman.h>

namespace __ot {

static_assert(LookupLacksMemory == EAI_MEMORY);

// The tool runs on the same kind of system.
bool renumberError(const char *, int &) { return true; }

void *mapPages(void *Address, size_t Size, int Protection, int Flags,
               int Descriptor, int64_t Offset) {
  return mmap(Address, Size, Protection, Flags, Descriptor, Offset);
}

int unmapPages(void *Address, size_t Size) { return munmap(Address, Size); }

} // namespace __ot
