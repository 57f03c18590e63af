#include "platform/Libc.h"

#include "support/Compiler.h"

#include <cstdlib>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
// glibc declares this only when fortifying.
// NOLINTNEXTLINE(readability-identifier-naming,readability-redundant-declaration)
extern "C" OT_EXPORT int __vasprintf_chk(char **, int, const char *,
                                         va_list) noexcept;

// In a static link these would bring in glibc's allocator beside the program's.
#pragma weak malloc_usable_size
#pragma weak memalign
#endif

namespace __ot {

// A static program's secure_getenv would call its mock of getenv.
const char *trustedVariable(const char *Name) {
  return getauxval(AT_SECURE) ? nullptr : getenv(Name);
}

size_t usableSize(void *Block) { return malloc_usable_size(Block); }

void *allocateAligned(size_t Alignment, size_t Size) {
  return memalign(Alignment, Size);
}

void *reallocateArray(void *Block, size_t Count, size_t Size) {
  return reallocarray(Block, Count, Size);
}

int formatFortified(char **Result, [[maybe_unused]] int Level,
                    const char *Format, va_list Arguments) {
#ifdef __GLIBC__
  return __vasprintf_chk(Result, Level, Format, Arguments);
#else
  return vasprintf(Result, Format, Arguments);
#endif
}

void *shiftBreak(intptr_t Increment) { return sbrk(Increment); }
int setBreak(void *End) { return brk(End); }

void *remapTarget(int Flags, va_list Rest) {
  return Flags & MREMAP_FIXED ? va_arg(Rest, void *) : nullptr;
}

void *remapPages(void *Address, size_t OldSize, size_t Size, int Flags,
                 void *Target) {
  return mremap(Address, OldSize, Size, Flags, Target);
}

} // namespace __ot
