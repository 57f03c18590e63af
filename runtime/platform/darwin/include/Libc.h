// What the runtime's common files take from Linux's C libraries. It is included
// before each of them.
#ifndef OT_PLATFORM_DARWIN_LIBC_H
#define OT_PLATFORM_DARWIN_LIBC_H

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

inline char *secure_getenv(const char *Name) {
  return issetugid() ? nullptr : getenv(Name);
}

// No program here can call these, but their hooks are part of the ABI.
#define MREMAP_FIXED 2
inline void *mremap(void *, size_t, size_t, int, void *) {
  errno = ENOSYS;
  return MAP_FAILED;
}

// Darwin's brk always fails, and has another type.
#define brk(End) (errno = ENOMEM, -1)
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

#endif
