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

static void *failPages(const Call &Info, const void *Old = nullptr) {
  traceInjection(Info, Old);
  return failAllocation(MAP_FAILED);
}

static void tracePages(const Call &Info, const void *Start,
                       const void *Old = nullptr) {
  traceAllocation(Info, Start == MAP_FAILED ? nullptr : Start, Old);
}

/// The break is no block, as it is not meant to go back. It is listed so that
/// the leak scan follows the pointers in it.
static void *moveBreak(Call Info, intptr_t Increment) {
  auto *Shift = Info.Id == CallId::Sbrk ? mockOr(Info, shiftBreak) : shiftBreak;
  if (!isWatching())
    return Shift(Increment);
  RecursionGuard InRuntime;
  Info.Size = Increment > 0 ? Increment : 0;
  Decision Choice = decide(Info, Family::Any);
  if (Choice.Fails)
    return failPages(Info);
  void *Old = Shift(Increment);
  if (Increment > 0)
    tracePages(Info, Old);
  else if (Increment < 0 && Old != MAP_FAILED)
    traceRelease(Info.Id, Info.Site, static_cast<char *>(Old) + Increment,
                 -Increment);
  if (Old == MAP_FAILED)
    return Old;
  auto From = reinterpret_cast<uintptr_t>(Old);
  Choice.Tag.Holder = Owner::Exempt;
  Choice.Tag.Counted = false;
  if (Increment > 0)
    addMapping({From, From + Increment}, Choice.Tag);
  else
    removeMappings({From + Increment, From});
  return Old;
}

} // namespace __ot

using namespace __ot;

void *__ot_mmap(void *Address, size_t Size, int Protection, int Flags,
                int Descriptor, int64_t Offset, ot_site Site) {
  ArgumentList Arguments(Address, Size, Protection, Flags, Descriptor, Offset);
  Call Info{CallId::Mmap, Site, Size, OT_CALLER, &Arguments};
  auto *Map = mockOr(Info, mmap);
  if (!isWatching())
    return Map(Address, Size, Protection, Flags, Descriptor, Offset);
  Decision Choice;
  {
    RecursionGuard InRuntime;
    Choice = decide(Info, Family::Any);
    if (Choice.Fails)
      return failPages(Info);
  }
  void *Start = Map(Address, Size, Protection, Flags, Descriptor, Offset);
  RecursionGuard InRuntime;
  tracePages(Info, Start);
  // Pages at a fixed address mostly replace part of an earlier mapping.
  if (isPageStart(Start) && !((Flags & MAP_FIXED) && isInMapping(Start)))
    addMapping(pagesOf(Start, Size), Choice.Tag);
  return Start;
}

void *__ot_mremap(void *Address, size_t OldSize, size_t Size, int Flags,
                  ot_site Site, ...) {
  va_list Rest;
  va_start(Rest, Site);
  void *Wanted = remapTarget(Flags, Rest);
  va_end(Rest);
  Call Info = OT_HOOKED_CALL(Mremap, Size);
  auto Remap = [&,
                Mock = mockOf<void *(void *, size_t, size_t, int, ...)>(Info)] {
    return Mock ? Mock(Address, OldSize, Size, Flags, Wanted)
                : remapPages(Address, OldSize, Size, Flags, Wanted);
  };
  if (!isWatching())
    return Remap();
  RecursionGuard InRuntime;
  // Shrinking asks for nothing.
  Decision Choice =
      decide(OT_HOOKED_CALL_WITH(Mremap, Size > OldSize ? Size : 0, Address,
                                 OldSize, Size, Flags),
             Family::Any);
  if (Choice.Fails)
    return failPages(Info, Address);
  void *Start = MAP_FAILED;
  moveMapping(pagesOf(Address, OldSize), Choice.Tag, [&] {
    Start = Remap();
    return isPageStart(Start) ? pagesOf(Start, Size) : Range{};
  });
  tracePages(Info, Start, Address);
  return Start;
}

int __ot_munmap(void *Address, size_t Size, ot_site Site) {
  if (isWatching() && isPageStart(Address)) {
    RecursionGuard InRuntime;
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
