// Each library here binds to libSystem's malloc by name, so the runtime cannot
// stand in front of it. Only operator new and delete, which are weak, reach the
// backstop.
#include "backstop/Allocator.h"

#include <algorithm>
#include <dlfcn.h>

namespace __ot {

static void *align(size_t Alignment, size_t Size) {
  void *Block = nullptr;
  if (int Error =
          posix_memalign(&Block, std::max(Alignment, sizeof Block), Size))
    errno = Error;
  return Block;
}

Allocator Real = {malloc,        calloc, realloc, free,  posix_memalign,
                  aligned_alloc, align,  valloc,  valloc};

void findRealAllocator() {}
void *findNextDefinition(const char *Symbol) {
  return dlsym(RTLD_NEXT, Symbol);
}
protocol::Backstop probeBackstop() { return protocol::Backstop::Inactive; }
bool usesSystemAllocator() { return false; }
void expectQuarantine() {}

} // namespace __ot
