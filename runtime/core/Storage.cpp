#include "core/Storage.h"

#include <algorithm>

namespace __ot {

static Mutex StorageMutex;
static char *Spare;
static size_t SpareSize;

void *allocateForever(size_t Size) {
  constexpr size_t ChunkSize = 1 << 20;
  Size = (Size + 15) & ~size_t{15};
  Lock Guard(StorageMutex);
  if (Size > SpareSize) {
    size_t Wanted = std::max(Size, ChunkSize);
    char *Chunk = static_cast<char *>(mapStorage(Wanted));
    if (!Chunk)
      return nullptr;
    Spare = Chunk;
    SpareSize = Wanted;
  }
  void *Result = Spare;
  Spare += Size;
  SpareSize -= Size;
  return Result;
}

const char *copyForever(const char *Text) {
  if (!Text)
    return nullptr;
  size_t Size = strlen(Text) + 1;
  void *Copy = allocateForever(Size);
  return Copy ? static_cast<char *>(memcpy(Copy, Text, Size)) : nullptr;
}

void visitStorageMutexes(MutexVisitor Visit) { Visit(StorageMutex); }

} // namespace __ot
