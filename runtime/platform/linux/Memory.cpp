#include "platform/Memory.h"

#include "overthrow/protocol.h"

#include "platform/Threads.h"
#include "platform/linux/Emulation.h"
#include "support/Errno.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// System calls are made directly, past whatever a sanitizer puts in their way.

namespace __ot {

size_t pageSize() { return getpagesize(); }

static uintptr_t Sparse;

static void *map(size_t Size, long Protection, long Flags, long Descriptor) {
  long Start = syscall(SYS_mmap, 0L, Size, Protection, Flags, Descriptor, 0L);
  return Start == -1 ? nullptr : reinterpret_cast<void *>(Start);
}

void *mapStorage(size_t Size) {
  ErrnoSaver SavedErrno;
  return map(Size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void *mapSparse(size_t Size) {
  ErrnoSaver SavedErrno;
  void *Start = mapStorage(Size);
  // Such advice also keeps the kernel from merging it with its neighbours.
  if (Start)
    for (long Advice : {MADV_DONTDUMP, MADV_NOHUGEPAGE})
      syscall(SYS_madvise, Start, Size, Advice);
  Sparse = reinterpret_cast<uintptr_t>(Start);
  return Start;
}

void unmapStorage(void *Start, size_t Size) {
  ErrnoSaver SavedErrno;
  syscall(SYS_munmap, Start, Size);
}

void *mapFile(const char *Path, bool Shared, size_t &Size) {
  ErrnoSaver SavedErrno;
  int File = open(Path, (Shared ? O_RDWR | protocol::UnwatchedCall : O_RDONLY) |
                            O_CLOEXEC);
  if (File < 0)
    return nullptr;
  Size = std::max<off_t>(lseek(File, 0, SEEK_END), 0);
  void *Start = Shared ? map(Size, PROT_READ | PROT_WRITE,
                             MAP_SHARED | protocol::UnwatchedCall, File)
                       : map(Size, PROT_READ, MAP_PRIVATE, File);
  close(File);
  return Start;
}

bool isMapped(uintptr_t Address) {
  ErrnoSaver SavedErrno;
  unsigned char Resident;
  return syscall(SYS_mincore, Address & -pageSize(), 1L, &Resident) == 0 ||
         errno != ENOMEM;
}

/// Containers often forbid process_vm_readv, but a pipe checks addresses too.
static bool copyThroughPipe(char *To, uintptr_t From, size_t Size) {
  int Ends[2];
  if (syscall(SYS_pipe2, Ends, O_CLOEXEC | O_NONBLOCK) != 0)
    return false;
  while (Size) {
    long Piece = std::min<size_t>(Size, 4096);
    if (syscall(SYS_write, Ends[1], From, Piece) != Piece ||
        syscall(SYS_read, Ends[0], To, Piece) != Piece)
      break;
    To += Piece;
    From += Piece;
    Size -= Piece;
  }
  syscall(SYS_close, Ends[0]);
  syscall(SYS_close, Ends[1]);
  return Size == 0;
}

bool copySafely(void *To, uintptr_t From, size_t Size) {
  ErrnoSaver SavedErrno;
  iovec Local{To, Size};
  iovec Remote{reinterpret_cast<void *>(From), Size};
  long Copied = syscall(SYS_process_vm_readv, syscall(SYS_gettid), &Local, 1L,
                        &Remote, 1L, 0L);
  if (Copied < 0 && errno != EFAULT)
    return copyThroughPipe(static_cast<char *>(To), From, Size);
  return Copied == static_cast<long>(Size);
}

/// Copying a page that is shared with a parent would also unshare it.
static bool staysReadable(Range Span) {
  // Older headers lack it, and kernels before 5.14 refuse it.
  constexpr long PopulateRead = 22;
  uintptr_t First = Span.Begin & -pageSize();
  return isSingleThreaded() && !isEmulated() &&
         syscall(SYS_madvise, First, Span.End - First, PopulateRead) == 0;
}

static void visitReadable(Range Span, FunctionRef<void(Range)> Visit) {
  if (staysReadable(Span))
    return Visit(Span);
  // Each piece begins with the last word of the one before, since a pointer may
  // lie across the two.
  constexpr size_t Words = 512, PieceSize = Words * sizeof(uintptr_t);
  uintptr_t Copy[1 + Words];
  const auto CopyStart = reinterpret_cast<uintptr_t>(Copy + 1);
  for (size_t Size, Overlap = 0; Span.Begin < Span.End; Span.Begin += Size) {
    Size = std::min(Span.End - Span.Begin, PieceSize - Span.Begin % PieceSize);
    bool IsRead = copySafely(Copy + 1, Span.Begin, Size);
    if (IsRead)
      Visit({CopyStart - Overlap, CopyStart + Size});
    Copy[0] = Copy[Size / sizeof *Copy];
    Overlap = IsRead ? sizeof *Copy : 0;
  }
}

void visitResidentPages(Range Span, FunctionRef<void(Range)> Visit) {
  ErrnoSaver SavedErrno;
  const size_t Page = pageSize();
  unsigned char Resident[1024];
  Span.Begin = (Span.Begin + 7) & ~uintptr_t{7};
  while (Span.Begin < Span.End) {
    uintptr_t First = Span.Begin & -Page;
    uintptr_t Last = std::min(Span.End, First + sizeof Resident * Page);
    if (syscall(SYS_mincore, First, Last - First, Resident) != 0)
      memset(Resident, 1, sizeof Resident);
    auto IsResident = [&](uintptr_t At) {
      return Resident[(At - First) / Page] & 1;
    };
    for (uintptr_t End; Span.Begin < Last; Span.Begin = End) {
      bool IsUsed = IsResident(End = Span.Begin);
      while (End < Last && IsResident(End) == IsUsed)
        End = std::min(Last, (End & -Page) + Page);
      if (IsUsed)
        visitReadable({Span.Begin, End}, Visit);
    }
  }
}

namespace {

/// Reads the lines of /proc/self/maps, in which a stack follows its guard.
class MapsReader {
public:
  explicit MapsReader(FunctionRef<void(Range, MappingUse)> Visit)
      : Visit(Visit) {}

  void take(char Byte) {
    if (Byte != '\n') {
      if (Length < sizeof Line - 1)
        Line[Length++] = Byte;
      return;
    }
    Line[Length] = '\0';
    Length = 0;
    char *Rest;
    Range Span;
    Span.Begin = strtoul(Line, &Rest, 16);
    Span.End = strtoul(Rest + 1, &Rest, 16);
    if (Span.contains(Sparse))
      return;
    if (Rest[1] == 'r' && Rest[2] == 'w')
      Visit(Span, useOf(Span, Rest));
    else if (Rest[4] == 's')
      Visit(Span, Rest[2] == 'w'               ? MappingUse::Shared
                  : strstr(Rest, " (deleted)") ? MappingUse::UnnamedForReading
                                               : MappingUse::SharedForReading);
    constexpr size_t LargestGuard = 1 << 20;
    bool IsGuard = Rest[1] == '-' && Span.End - Span.Begin <= LargestGuard;
    GuardEnd = IsGuard ? Span.End : 0;
  }

private:
  MappingUse useOf(Range Span, const char *Rest) const {
    constexpr uintptr_t ArenaAlignment = 64 << 20;
    if (Rest[4] == 's')
      return MappingUse::Shared;
    if (strchr(Rest, '/'))
      return MappingUse::File;
    // qemu does not name the heap.
    if (strstr(Rest, "[heap]") || Span.contains(LastOfHeap) ||
        Span.Begin % ArenaAlignment == 0)
      return MappingUse::Heap;
    if (strstr(Rest, "[stack]") || Span.Begin == GuardEnd)
      return MappingUse::Stack;
    return MappingUse::Unknown;
  }

  FunctionRef<void(Range, MappingUse)> Visit;
  char Line[128];
  size_t Length = 0;
  uintptr_t GuardEnd = 0;
  uintptr_t LastOfHeap =
      isEmulated() ? reinterpret_cast<uintptr_t>(sbrk(0)) - 1 : 0;
};

} // namespace

bool visitWritableMappings(FunctionRef<void(Range, MappingUse)> Visit) {
  ErrnoSaver SavedErrno;
  // /proc/self shows nothing once the main thread has ended, but only there
  // does qemu leave out its own memory.
  int File = open(isEmulated() ? "/proc/self/maps" : "/proc/thread-self/maps",
                  O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return false;
  MapsReader Reader(Visit);
  char Buffer[2048];
  for (ssize_t Size; (Size = read(File, Buffer, sizeof Buffer)) > 0;)
    for (ssize_t I = 0; I < Size; ++I)
      Reader.take(Buffer[I]);
  close(File);
  return true;
}

} // namespace __ot
