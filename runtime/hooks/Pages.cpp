// The hooks of the functions that get pages from the kernel.
#include "heap/Mappings.h"
#include "hooks/Mocks.h"
#include "injection/Decision.h"
#include "platform/Libc.h"
#include "trace/Allocations.h"

#include <cerrno>
#include <sys/mman.h>

namespace __ot {

static Range pagesOf(void *Start, size_t Size) {
  auto Begin = reinterpret_cast<uintptr_t>(Start);
  return {Begin, (Begin + Size + pageSize() - 1) & -pageSize()};
}

/// MAP_FAILED is not, nor is most of what a mock may give.
static bool isPageStart(const void *Address) {
  return reinterpret_cast<uintptr_t>(Address) % pageSize() == 0;
}

static void *failPages(const Call &Made, const void *Old = nullptr) {
  traceInjection(Made, Old);
  return failAllocation(MAP_FAILED);
}

static void tracePages(const Call &Made, const void *Start,
                       const void *Old = nullptr) {
  traceAllocation(Made, Start == MAP_FAILED ? nullptr : Start, Old);
}

/// The break is no block, as it is not meant to go back. It is listed so that
/// the leak scan follows the pointers in it.
static void *moveBreak(Call Made, intptr_t Increment) {
  auto *Shift = Made.Id == CallId::Sbrk ? mockOr(Made, shiftBreak) : shiftBreak;
  if (!isWatching())
    return Shift(Increment);
  BusyScope Busy;
  Made.Size = Increment > 0 ? Increment : 0;
  Decision Decided = decide(Made, Family::Any);
  if (Decided.Fails)
    return failPages(Made);
  void *Old = Shift(Increment);
  if (Increment > 0)
    tracePages(Made, Old);
  else if (Increment < 0 && Old != MAP_FAILED)
    traceRelease(Made.Id, Made.Site, static_cast<char *>(Old) + Increment,
                 -Increment);
  if (Old == MAP_FAILED)
    return Old;
  auto From = reinterpret_cast<uintptr_t>(Old);
  Decided.Given.Holder = Owner::Exempt;
  Decided.Given.Counted = false;
  if (Increment > 0)
    addMapping({From, From + Increment}, Decided.Given);
  else
    removeMappings({From + Increment, From});
  return Old;
}

} // namespace __ot

using namespace __ot;

void *__ot_mmap(void *Address, size_t Size, int Protection, int Flags,
                int Descriptor, int64_t Offset, ot_site Site) {
  ArgumentList Arguments(Address, Size, Protection, Flags, Descriptor, Offset);
  Call Made{CallId::Mmap, Site, Size, OT_CALLER, &Arguments};
  auto *Map = mockOr(Made, mmap);
  if (!isWatching())
    return Map(Address, Size, Protection, Flags, Descriptor, Offset);
  Decision Decided;
  {
    BusyScope Busy;
    Decided = decide(Made, Family::Any);
    if (Decided.Fails)
      return failPages(Made);
  }
  void *Start = Map(Address, Size, Protection, Flags, Descriptor, Offset);
  BusyScope Busy;
  tracePages(Made, Start);
  // Pages at a fixed address mostly replace part of an earlier mapping.
  if (isPageStart(Start) && !((Flags & MAP_FIXED) && isInMapping(Start)))
    addMapping(pagesOf(Start, Size), Decided.Given);
  return Start;
}

void *__ot_mremap(void *Address, size_t OldSize, size_t Size, int Flags,
                  ot_site Site, ...) {
  va_list Rest;
  va_start(Rest, Site);
  void *Wanted = remapTarget(Flags, Rest);
  va_end(Rest);
  Call Made = OT_HOOKED_CALL(Mremap, Size);
  auto Remap = [&,
                Mock = mockOf<void *(void *, size_t, size_t, int, ...)>(Made)] {
    return Mock ? Mock(Address, OldSize, Size, Flags, Wanted)
                : remapPages(Address, OldSize, Size, Flags, Wanted);
  };
  if (!isWatching())
    return Remap();
  BusyScope Busy;
  // Shrinking asks for nothing.
  Decision Decided =
      decide(OT_HOOKED_CALL_WITH(Mremap, Size > OldSize ? Size : 0, Address,
                                 OldSize, Size, Flags),
             Family::Any);
  if (Decided.Fails)
    return failPages(Made, Address);
  void *Start = MAP_FAILED;
  moveMapping(pagesOf(Address, OldSize), Decided.Given, [&] {
    Start = Remap();
    return isPageStart(Start) ? pagesOf(Start, Size) : Range{};
  });
  tracePages(Made, Start, Address);
  return Start;
}

int __ot_munmap(void *Address, size_t Size, ot_site Site) {
  if (isWatching() && isPageStart(Address)) {
    BusyScope Busy;
    traceRelease(CallId::Munmap, Site, Address, Size);
    removeMappings(pagesOf(Address, Size));
  }
  return mockOr(OT_HOOKED_CALL(Munmap, 0), munmap)(Address, Size);
}

void *__ot_sbrk(intptr_t Increment, ot_site Site) {
  return moveBreak(OT_HOOKED_CALL_WITH(Sbrk, 0, Increment), Increment);
}

int __ot_brk(void *End, ot_site Site) {
  if (auto *Mock = mockOf<int(void *)>(OT_HOOKED_CALL(Brk, 0)))
    return Mock(End);
  if (!isWatching())
    return setBreak(End);
  intptr_t Increment =
      static_cast<char *>(End) - static_cast<char *>(shiftBreak(0));
  return moveBreak(OT_HOOKED_CALL_WITH(Brk, 0, End), Increment) == MAP_FAILED
             ? -1
             : 0;
}
