#include "platform/Memory.h"

#include "platform/Modules.h"
#include "platform/Probing.h"
#include "platform/windows/Regions.h"
#include "support/Errno.h"

namespace __ot {

void *SparseTable;

size_t pageSize() { return 4096; }

void *mapStorage(size_t Size) {
  ErrnoSaver SavedErrno;
  return VirtualAlloc(nullptr, Size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void *mapSparse(size_t Size) {
  // Every page counts against the system's limit, touched or not.
  constexpr size_t Largest = size_t{1} << 30;
  return SparseTable = Size <= Largest ? mapStorage(Size) : nullptr;
}

void unmapStorage(void *Start, size_t) { VirtualFree(Start, 0, MEM_RELEASE); }

PageRun::PageRun(uintptr_t Address) : MEMORY_BASIC_INFORMATION{} {
  unsigned Error = lastError();
  if (!VirtualQuery(reinterpret_cast<void *>(Address), this, sizeof *this))
    State = MEM_FREE;
  lastError() = Error;
}

bool isMapped(uintptr_t Address) { return PageRun(Address).State != MEM_FREE; }

bool copySafely(void *To, uintptr_t From, size_t Size) {
  for (uintptr_t At = From; At - From < Size;) {
    PageRun Around(At);
    if (!Around.isReadable())
      return false;
    At = Around.span().End;
  }
  memcpy(To, reinterpret_cast<void *>(From), Size);
  return true;
}

void visitResidentPages(Range Span, FunctionRef<void(Range)> Visit) {
  while (Span.Begin < Span.End) {
    PageRun Around(Span.Begin);
    if (!Around.RegionSize)
      return;
    uintptr_t End = std::min(Span.End, Around.span().End);
    if (Around.isReadable())
      Visit({Span.Begin, End});
    Span.Begin = End;
  }
}

bool staysMapped(uintptr_t Address) { return findModule(Address); }
bool mayBeCode(uintptr_t Address) { return PageRun(Address).isExecutable(); }

bool mayBeComTable(uintptr_t Address) {
  return findModule(Address) && PageRun(Address).Protect == PAGE_READONLY;
}

} // namespace __ot
