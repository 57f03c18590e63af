#include "core/Storage.h"

#include <algorithm>
#include <iterator>

namespace __ot {

static Mutex StorageMutex;
static char *Spare;
static size_t SpareSize;
/// Each is at least half as large again as the one before.
static Range Chunks[48];
static std::atomic<unsigned> ChunkCount;

void *allocateForever(size_t Size) {
  Size = (Size + 15) & ~size_t{15};
  Lock Guard(StorageMutex);
  if (Size > SpareSize) {
    static size_t NextSize = 2 << 20;
    size_t Wanted = std::max(Size, NextSize);
    char *Chunk = ChunkCount < std::size(Chunks)
                      ? static_cast<char *>(mapStorage(Wanted))
                      : nullptr;
    if (!Chunk)
      return nullptr;
    NextSize += NextSize / 2;
    auto Begin = reinterpret_cast<uintptr_t>(Chunk);
    Chunks[ChunkCount] = {Begin, Begin + Wanted};
    ++ChunkCount;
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

void visitOutsideStorage(Range Span, FunctionRef<void(Range)> Visit) {
  while (Span.Begin < Span.End) {
    Range Next{Span.End, Span.End};
    for (unsigned I = 0; I < ChunkCount; ++I)
      if (Chunks[I].End > Span.Begin && Chunks[I].Begin < Next.Begin)
        Next = Chunks[I];
    if (Span.Begin < Next.Begin)
      Visit({Span.Begin, Next.Begin});
    Span.Begin = Next.End;
  }
}

void visitStorageMutexes(MutexVisitor Visit) { Visit(StorageMutex); }

} // namespace __ot
