// Only links that wrap the malloc family ask for this member of the archive.
#include "support/Compiler.h"

// NOLINTBEGIN(readability-identifier-naming): the wrappers' and the linker's
extern "C" {
extern OT_EXPORT const char __ot_requires_static_backstop = 1;
// Such a link has its allocator already, so LibcHeap.cpp stays out of it.
extern OT_WEAK
    OT_HIDDEN void *(*const __ot_requires_libc_heap)(__SIZE_TYPE__) = nullptr;
}
// NOLINTEND(readability-identifier-naming)
