// Only links that wrap the malloc family ask for this member of the archive.
#include "support/Compiler.h"

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming): the wrappers' and the linker's
extern "C" {
extern OT_EXPORT const char __ot_requires_static_backstop = 1;
// Such a link has its allocator already, so LibcHeap.cpp stays out of it.
extern OT_WEAK
    OT_HIDDEN void *(*const __ot_requires_libc_heap)(size_t) = nullptr;
// A dynamic program must not name one of glibc's private symbols.
extern OT_WEAK OT_EXPORT const uint32_t _thread_db_sizeof_pthread;
extern OT_HIDDEN const uint32_t *const __ot_thread_record_size =
    &_thread_db_sizeof_pthread;
}
// NOLINTEND(readability-identifier-naming)
