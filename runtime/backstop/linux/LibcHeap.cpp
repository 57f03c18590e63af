// The runtime refers to glibc's allocator only weakly, since a static program
// may have its own. This member of the archive brings it into the other links.
#include "support/Compiler.h"

#include <cstdlib>

#ifdef __GLIBC__
// NOLINTBEGIN(readability-identifier-naming): the C library's and the linker's
extern "C" {
OT_EXPORT void *__libc_malloc(size_t);
extern OT_HIDDEN void *(*const __ot_requires_libc_heap)(size_t) = __libc_malloc;
}
// NOLINTEND(readability-identifier-naming)
#endif
