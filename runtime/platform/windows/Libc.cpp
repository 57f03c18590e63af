#include "platform/Libc.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

namespace __ot {

const char *trustedVariable(const char *Name) { return getenv(Name); }

size_t usableSize(void *Block) { return Block ? _msize(Block) : 0; }

// msvcrt.dll has no _recalloc.
void *reallocateZeroed(void *Block, size_t Count, size_t Size,
                       FunctionRef<void *(size_t Total)> Move) {
  size_t Old = usableSize(Block), Total;
  if (__builtin_mul_overflow(Count, Size, &Total)) {
    errno = ENOMEM;
    return nullptr;
  }
  auto *Moved = static_cast<char *>(Move(Total));
  if (Moved && Total > Old)
    memset(Moved + Old, 0, Total - Old);
  return Moved;
}

// Only MinGW has vasprintf. A va_list here is a pointer, and can be used twice.
int formatFortified(char **Result, int, const char *Format, va_list Arguments) {
  int Length = vsnprintf(nullptr, 0, Format, Arguments);
  *Result = Length < 0 ? nullptr : static_cast<char *>(malloc(Length + 1ULL));
  return *Result ? vsnprintf(*Result, Length + 1ULL, Format, Arguments) : -1;
}

} // namespace __ot
