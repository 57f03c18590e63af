#include "platform/Memory.h"

#include "platform/Modules.h"
#include "platform/Probing.h"
#include "support/Errno.h"

#include <algorithm>
#include <fcntl.h>
#include <mach/mach.h>
#include <sys/mman.h>
#include <unistd.h>

namespace __ot {

static uintptr_t Sparse;

size_t pageSize() { return getpagesize(); }

static void *map(size_t Size, int Protection, int Flags, int Descriptor) {
  ErrnoSaver SavedErrno;
  void *Start = mmap(nullptr, Size, Protection, Flags, Descriptor, 0);
  return Start == MAP_FAILED ? nullptr : Start;
}

void *mapStorage(size_t Size) {
  return map(Size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1);
}

void *mapSparse(size_t Size) {
  void *Start = mapStorage(Size);
  Sparse = reinterpret_cast<uintptr_t>(Start);
  return Start;
}

void unmapStorage(void *Start, size_t Size) {
  vm_deallocate(mach_task_self(), reinterpret_cast<vm_address_t>(Start), Size);
}

void *mapFile(const char *Path, bool Shared, size_t &Size) {
  ErrnoSaver SavedErrno;
  int File = open(Path, (Shared ? O_RDWR : O_RDONLY) | O_CLOEXEC);
  Size = std::max<off_t>(lseek(File, 0, SEEK_END), 0);
  void *Start = map(Size, PROT_READ | (Shared ? PROT_WRITE : 0),
                    Shared ? MAP_SHARED : MAP_PRIVATE, File);
  close(File);
  return Start;
}

/// Finds the first region that ends after the span's beginning.
static bool findRegion(Range &Span, vm_region_extended_info &Facts) {
  vm_address_t Start = Span.Begin;
  vm_size_t Size = 0;
  mach_msg_type_number_t Count = VM_REGION_EXTENDED_INFO_COUNT;
  mach_port_t Unused;
  if (vm_region_64(mach_task_self(), &Start, &Size, VM_REGION_EXTENDED_INFO,
                   reinterpret_cast<vm_region_info_t>(&Facts), &Count, &Unused))
    return false;
  Span = {Start, Start + Size};
  return true;
}

bool isMapped(uintptr_t Address) {
  Range Span{Address, 0};
  vm_region_extended_info Facts;
  return findRegion(Span, Facts) && Span.contains(Address);
}

bool copySafely(void *To, uintptr_t From, size_t Size) {
  vm_size_t Copied = 0;
  return !vm_read_overwrite(mach_task_self(), From, Size,
                            reinterpret_cast<vm_address_t>(To), &Copied);
}

void visitResidentPages(Range Span, FunctionRef<void(Range)> Visit) {
  // A page that is not resident may be compressed, so all are read.
  uintptr_t Copy[512];
  const auto CopyStart = reinterpret_cast<uintptr_t>(Copy);
  for (uintptr_t At = (Span.Begin + 7) & -8, Size; At < Span.End; At += Size) {
    Size = std::min(Span.End - At, sizeof Copy - At % sizeof Copy);
    if (copySafely(Copy, At, Size))
      Visit({CopyStart, CopyStart + Size});
  }
}

static MappingUse useOf(const vm_region_extended_info &Facts) {
  if (Facts.user_tag >= VM_MEMORY_MALLOC &&
      Facts.user_tag <= VM_MEMORY_MALLOC_MEDIUM)
    return MappingUse::Heap;
  return Facts.user_tag == VM_MEMORY_STACK   ? MappingUse::Stack
         : Facts.share_mode == SM_TRUESHARED ? MappingUse::Shared
         : Facts.external_pager              ? MappingUse::File
                                             : MappingUse::Unknown;
}

bool visitWritableMappings(FunctionRef<void(Range, MappingUse)> Visit) {
  vm_region_extended_info Facts;
  for (Range Span; findRegion(Span, Facts); Span.Begin = Span.End)
    if ((Facts.protection & VM_PROT_WRITE) && !Span.contains(Sparse))
      Visit(Span, useOf(Facts));
  return true;
}

bool staysMapped(uintptr_t Address) { return findModule(Address); }

bool mayBeCode(uintptr_t Address) {
  Range Span{Address, 0};
  vm_region_extended_info Facts;
  return findModule(Address) ||
         (findRegion(Span, Facts) && Span.contains(Address) &&
          (Facts.protection & VM_PROT_EXECUTE));
}

} // namespace __ot
