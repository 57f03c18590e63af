#include "platform/Libc.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

namespace __ot {

const char *trustedVariable(const char *Name) { return getenv(Name); }

size_t usableSize(void *Block) { return Block ? _msize(Block) : 0; }

// msvcrt.dll has no _recalloc.
void *reallocateZeroed(void *Block, size_t Count, size_t Size) {
  size_t Old = usableSize(Block), Total;
  if (__builtin_mul_overflow(Count, Size, &Total)) {
    errno = ENOMEM;
    return nullptr;
  }
  auto *Moved = static_cast<char *>(realloc(Block, Total));
  if (Moved && Total > Old)
    memset(Moved + Old, 0, Total - Old);
  return Moved;
}

int formatFortified(char **Result, int, const char *Format, va_list Arguments) {
  return __mingw_vasprintf(Result, Format, Arguments);
}

} // namespace __ot
