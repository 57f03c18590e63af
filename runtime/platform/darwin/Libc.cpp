#include "platform/Libc.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <malloc/malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace __ot {

const char *trustedVariable(const char *Name) {
  return issetugid() ? nullptr : getenv(Name);
}

size_t usableSize(void *Block) { return malloc_size(Block); }

void *allocateAligned(size_t Alignment, size_t Size) {
  void *Block = nullptr;
  if (int Error =
          posix_memalign(&Block, std::max(Alignment, sizeof Block), Size))
    errno = Error;
  return Block;
}

void *reallocateArray(void *Block, size_t Count, size_t Size) {
  if (size_t Total; !__builtin_mul_overflow(Count, Size, &Total))
    return realloc(Block, Total);
  errno = ENOMEM;
  return nullptr;
}

int formatFortified(char **Result, int, const char *Format, va_list Arguments) {
  return vasprintf(Result, Format, Arguments);
}

// A program that calls sbrk has had the warning already.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
void *shiftBreak(intptr_t Increment) { return sbrk(Increment); }

int setBreak(void *) {
  errno = ENOMEM;
  return -1;
}

void *remapTarget(int, va_list) { return nullptr; }

void *remapPages(void *, size_t, size_t, int, void *) {
  errno = ENOSYS;
  return MAP_FAILED;
}

} // namespace __ot
