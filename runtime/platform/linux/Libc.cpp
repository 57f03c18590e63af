#include "platform/Libc.h"

#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace __ot {

const char *trustedVariable(const char *Name) { return secure_getenv(Name); }

size_t usableSize(void *Block) { return malloc_usable_size(Block); }

void *allocateAligned(size_t Alignment, size_t Size) {
  return memalign(Alignment, Size);
}

void *reallocateArray(void *Block, size_t Count, size_t Size) {
  return reallocarray(Block, Count, Size);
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
